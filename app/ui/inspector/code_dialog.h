#pragma once

#include <QDialog>

#include "engine/analysis/repeat.h"
#include "engine/support/profile.h"

class QComboBox;
class QLabel;
class QTabWidget;

namespace mulbench::ui {

class LatestJob;
class ProfileTable;
class SourceView;

// The code of one point and its profile, made again by a worker and checked against the stored hash.
class CodeDialog : public QDialog {
 public:
  // `trusted` is the point's own code, if it has any.
  CodeDialog(std::shared_ptr<const Run> run, size_t position, std::vector<UserCode> trusted,
             WorkerFactory workers, QWidget* parent);

 private:
  QWidget* make_profile_page();
  // Off the window's thread.
  void rebuild(LatestJob& job, size_t position, std::vector<UserCode> trusted,
               const std::function<void(const RebuiltCode&)>& show);
  void show_code(const RebuiltCode& code);
  void show_file();
  void show_line(const QString& file, int line);
  void compare_with(int choice);
  void save_files(const QString& folder);
  // What sets it apart from the run's other points.
  [[nodiscard]] QString name_of(size_t position) const;

  std::shared_ptr<const Run> run_;
  size_t position_;
  WorkerFactory workers_;
  std::set<std::string> varying_;  // the axes
  Facts files_;
  std::vector<ProfileRow> rows_;
  QLabel* state_;
  QComboBox* names_;
  SourceView* text_;
  QTabWidget* tabs_;
  ProfileTable* profile_;
  ProfileTable* other_profile_;
  QComboBox* others_;
  LatestJob* other_job_;
  QAction* save_;
};

}  // namespace mulbench::ui
