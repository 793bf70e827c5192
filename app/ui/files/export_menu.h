// Saves the chart, its table or the runs, or copies them to the clipboard.
#pragma once

#include <QMenu>

#include "app/lab/graphics.h"
#include "engine/run/sharing.h"

class QActionGroup;
class QMimeData;

namespace mulbench {
struct Summary;
}

namespace mulbench::ui {

class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  explicit ExportMenu(QWidget* window);

  // What an export will hold. With no runs there is nothing to export.
  void set_subject(std::vector<std::shared_ptr<const Run>> runs, const ChartSpec& spec);
  void set_subject(std::shared_ptr<const Run> run, const ChartSpec& spec);

 signals:
  void saved(const QString& file);
  void copied(const QString& message);
  void failed(const QString& message);

 private:
  struct Option {
    QString name;
    QString text;
    int value = 0;
  };

  // Copies of the runs that may be shown to others.
  struct Subject {
    std::vector<Run> copies;
    std::vector<const Run*> runs;
  };

  void add_format(const QString& extension, const QString& text, const QKeySequence& shortcut = {},
                  Source source = Source::Withheld);
  void add_copy(const QString& name, const QString& text, const QString& message,
                QMimeData* (ExportMenu::*make)() const, const QKeySequence& shortcut = {});
  // The choices and switches are remembered.
  QActionGroup* add_choice(const QString& name, const QString& title, const std::vector<Option>& options,
                           int usual);
  QAction* add_switch(const QString& name, const QString& text, bool usual);

  [[nodiscard]] Subject subject(Source source = Source::Withheld) const;
  [[nodiscard]] PictureOptions picture_options() const;
  [[nodiscard]] ChartData drawable_chart(const Subject& shown) const;
  [[nodiscard]] Summary summary() const;
  [[nodiscard]] QMimeData* chart_to_copy() const;
  [[nodiscard]] QMimeData* table_to_copy() const;
  [[nodiscard]] QMimeData* latex_to_copy() const;
  [[nodiscard]] QMimeData* markdown_to_copy() const;
  void ask_for_file(const QString& extension, Source source);
  void save(const QString& file, Source source);

  std::vector<std::shared_ptr<const Run>> runs_;
  ChartSpec spec_;
  std::vector<QAction*> exports_;  // the actions that need a subject
  QActionGroup* size_ = nullptr;
  QActionGroup* resolution_ = nullptr;
  QAction* grey_ = nullptr;
  QAction* dark_ = nullptr;
  QAction* notes_ = nullptr;
};

}  // namespace mulbench::ui
