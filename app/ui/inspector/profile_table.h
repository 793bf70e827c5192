// Where the cycles of one call went, by function, source line or instruction.
#pragma once

#include <QWidget>

#include "engine/support/profile.h"

class QLabel;
class QStandardItemModel;

namespace mulbench::ui {

class RowTable;

enum class Detail : uint8_t { Function, Line, Instruction };

// Rows that are summed into one.
struct ProfileEntry {
  ProfileRow sum;  // has the first row's names, and every kind of leak among them
  bool is_hot = false;
};

// The most cycles first. The hot entries are the fewest that take half of the cycles between them, if each
// takes at least twice its even share.
std::vector<ProfileEntry> entries_of(std::span<const ProfileRow> rows, Detail detail);

// Behind a hot or a leaking line, on the palette's base.
QColor mark_colour(const QPalette& palette, bool leaks);

class ProfileTable : public QWidget {
  Q_OBJECT

 public:
  explicit ProfileTable(const QString& name);

  // With no rows, it shows only the title.
  void show_profile(const QString& title, std::vector<ProfileRow> rows);
  void set_detail(Detail detail);

 signals:
  void line_picked(const QString& file, int line);

 private:
  void fill();

  QString title_;
  std::vector<ProfileRow> rows_;
  std::vector<ProfileEntry> entries_;
  Detail detail_ = Detail::Line;
  QLabel* heading_;
  QStandardItemModel* model_;
  RowTable* table_;
};

}  // namespace mulbench::ui
