// Imports files off the window's thread, and asks the user where one can be read in two ways.
#pragma once

#include <deque>
#include <thread>

#include <QObject>
#include <QStringList>

#include "app/lab/lab.h"
#include "engine/import/importer.h"

class QWidget;

namespace mulbench::ui {

class ImportFlow : public QObject {
  Q_OBJECT

 public:
  // The window owns it, and its dialogs.
  ImportFlow(const Lab& lab, QWidget* window);

  void ask_for_files();
  // Returns at once. The files are stored together or not at all, after any that were given before.
  void import(const QStringList& files);

 signals:
  // For each run of the files, even one that the store had already.
  void imported(int64_t run_id);
  // After those, or after a question was cancelled: what was added, and how the tables were read.
  void finished(const QString& message);
  void failed(const QString& message);

 private:
  void start();
  void work(const std::vector<ImportFile>& files);
  void ask(const Question& question);
  void report(const Imported& outcome);
  void start_next();

  Lab lab_;
  QWidget* window_;
  std::deque<std::vector<ImportFile>> queue_;  // the first is being read, or asked about
  std::jthread thread_;                        // last, so that it is joined before the rest goes
};

}  // namespace mulbench::ui
