#include "app/ui/inspector/source_view.h"

#include <algorithm>

#include <QFontDatabase>
#include <QPainter>
#include <QTextBlock>

namespace mulbench::ui {
namespace {

constexpr int kNumberDigits = 6;

// Colour is not the only sign.
QString margin_text(const ProfileEntry& line) {
  const char* hot = line.is_hot ? "hot · " : "";
  return (line.sum.leak.empty() ? hot : "leak · ") + QString::number(line.sum.cycles) + ' ';
}

}  // namespace

SourceView::SourceView() : margin_(new QWidget(this)) {
  setObjectName("code");
  setAccessibleName("Code");
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setTabChangesFocus(true);
  setLineWrapMode(NoWrap);
  setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  margin_->installEventFilter(this);
  margin_->setToolTip("Cycles in one call, and the line’s number");
  connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
}

void SourceView::show_text(const QString& text, std::map<int, ProfileEntry> lines) {
  setPlainText(text);
  lines_ = std::move(lines);
  QList<QTextEdit::ExtraSelection> marks;
  for (const auto& [number, line] : lines_) {
    if ((line.is_hot || !line.sum.leak.empty()) && number <= blockCount()) {
      QTextEdit::ExtraSelection& mark = marks.emplace_back();
      mark.cursor = QTextCursor(document()->findBlockByNumber(number - 1));
      mark.format.setBackground(mark_colour(palette(), !line.sum.leak.empty()));
      mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
  }
  setExtraSelections(marks);
  place_margin();
}

void SourceView::go_to_line(int line) {
  setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
  centerCursor();
}

void SourceView::place_margin() {
  qsizetype letters = 0;
  for (const auto& [number, line] : lines_) {
    letters = std::max(letters, margin_text(line).size() + 1);
  }
  const int width = static_cast<int>(letters + kNumberDigits + 1) * fontMetrics().horizontalAdvance('0');
  setViewportMargins(width, 0, 0, 0);
  margin_->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void SourceView::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  place_margin();
}

bool SourceView::eventFilter(QObject* watched, QEvent* event) {
  if (watched == margin_ && event->type() == QEvent::Paint) {
    paint_margin();
    return true;
  }
  return QPlainTextEdit::eventFilter(watched, event);
}

void SourceView::paint_margin() {
  QPainter painter(margin_);
  painter.setFont(font());
  painter.fillRect(margin_->rect(), palette().alternateBase());
  const int digit = fontMetrics().horizontalAdvance('0');
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
    if (place.top() > margin_->height()) {
      break;
    }
    const QRectF row(0, place.top(), margin_->width() - digit, fontMetrics().height());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(row, Qt::AlignRight, QString::number(block.blockNumber() + 1));
    if (const auto line = lines_.find(block.blockNumber() + 1); line != lines_.end()) {
      painter.setPen(palette().text().color());
      painter.drawText(row.adjusted(0, 0, -kNumberDigits * digit, 0), Qt::AlignRight,
                       margin_text(line->second));
    }
  }
}

}  // namespace mulbench::ui
