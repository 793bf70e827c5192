#include "app/ui/inspector/profile_table.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include <QBoxLayout>
#include <QLabel>
#include <QStandardItemModel>

#include "app/ui/widgets/row_table.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

int64_t total_cycles(std::span<const ProfileRow> rows) {
  return std::accumulate(rows.begin(), rows.end(), int64_t{0},
                         [](int64_t sum, const ProfileRow& row) { return sum + row.cycles; });
}

std::string name_at(const ProfileRow& row, Detail detail) {
  if (detail == Detail::Function) {
    return row.function.empty() ? "unnamed" : row.function;
  }
  if (detail == Detail::Line) {
    return row.line > 0 ? row.place() : "no line, in " + name_at(row, Detail::Function);
  }
  return fmt::format("{:#06x}  {}", row.address, row.instruction);
}

}  // namespace

std::vector<ProfileEntry> entries_of(std::span<const ProfileRow> rows, Detail detail) {
  std::vector<ProfileEntry> entries;
  std::map<std::pair<std::string, std::string>, size_t> positions;
  for (const ProfileRow& row : rows) {
    const auto [position, is_new] =
        positions.try_emplace({detail == Detail::Line ? row.file : "", name_at(row, detail)}, entries.size());
    if (is_new) {
      entries.push_back({row});
      continue;
    }
    ProfileRow& sum = entries[position->second].sum;
    sum.cycles += row.cycles;
    sum.runs += row.runs;
    if (sum.leak.find(row.leak) == std::string::npos) {
      sum.leak += (sum.leak.empty() ? "" : " and ") + row.leak;
    }
  }
  std::ranges::stable_sort(entries, std::greater(),
                           [](const ProfileEntry& entry) { return entry.sum.cycles; });
  const int64_t total = total_cycles(rows);
  int64_t so_far = 0;
  for (ProfileEntry& entry : entries) {
    // Among those that make up the first half, with twice the average and at least 1%.
    entry.is_hot =
        2 * so_far < total && entry.sum.cycles * std::min<int64_t>(std::ssize(entries), 200) >= 2 * total;
    so_far += entry.sum.cycles;
  }
  return entries;
}

QColor mark_colour(const QPalette& palette, bool leaks) {
  if (palette.base().color().lightness() < 128) {
    return leaks ? QColor(0x6b, 0x26, 0x2b) : QColor(0x54, 0x42, 0x14);
  }
  return leaks ? QColor(0xff, 0xcd, 0xcd) : QColor(0xff, 0xec, 0xb3);
}

ProfileTable::ProfileTable(const QString& name)
    : heading_(make_label({}, "field")),
      model_(new QStandardItemModel(this)),
      table_(new RowTable(name, model_)) {
  heading_->setObjectName(name.toLower() + " total");
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(heading_);
  column->addWidget(table_, 1);
  connect(table_, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
    const ProfileRow& row = entries_.at(index.row()).sum;
    emit line_picked(qt(row.file), row.line);
  });
}

void ProfileTable::show_profile(const QString& title, std::vector<ProfileRow> rows) {
  title_ = title;
  rows_ = std::move(rows);
  fill();
}

void ProfileTable::set_detail(Detail detail) {
  detail_ = detail;
  fill();
}

void ProfileTable::fill() {
  const int64_t total = total_cycles(rows_);
  heading_->setText(rows_.empty() ? title_ : title_ + ": " + counted(total, "cycle"));
  entries_ = entries_of(rows_, detail_);
  const QStringList names{"Function", "Line", "Instruction"};
  model_->clear();
  model_->setHorizontalHeaderLabels({names[static_cast<int>(detail_)], "Cycles", "Share", "Note"});
  for (const auto& [sum, is_hot] : entries_) {
    QStringList notes{is_hot ? "hot" : "", sum.leak.empty() ? "" : qt("secret " + sum.leak),
                      detail_ == Detail::Instruction ? qt(sum.place()) : "",
                      detail_ == Detail::Line && sum.line > 0 ? qt(sum.function) : ""};
    notes.removeAll("");
    const double share =
        100.0 * static_cast<double>(sum.cycles) / static_cast<double>(std::max<int64_t>(total, 1));
    const QList<QStandardItem*> cells{
        new QStandardItem(qt(name_at(sum, detail_))), new QStandardItem(QString::number(sum.cycles)),
        new QStandardItem(QString::number(share, 'f', 1) + '%'), new QStandardItem(notes.join(", "))};
    cells[1]->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    cells[2]->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    if (is_hot || !sum.leak.empty()) {
      cells[3]->setBackground(mark_colour(palette(), !sum.leak.empty()));
      cells[0]->setBackground(cells[3]->background());
    }
    model_->appendRow(cells);
  }
  table_->fit_columns();
}

}  // namespace mulbench::ui
