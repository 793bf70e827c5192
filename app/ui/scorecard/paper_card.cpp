#include "app/ui/scorecard/paper_card.h"

#include <QPainter>
#include <QPainterPath>

#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr QMargins kPadding(14, 11, 14, 10);
constexpr int kBarHeight = 8;
constexpr int kGap = 7;

// A claim that needs a GPU says so before any run, and so does one that "Run This Paper" leaves out.
bool is_unrun(const ScoredClaim& claim) {
  return !claim.run_id && !claim.claim.on_request && claim.judgement.verdict != Verdict::NeedsGpu;
}

QString plural(QString verdict) {
  return verdict.replace("differs", "differ")
      .replace("needs", "need")
      .replace("trend agrees", "trends agree");
}

}  // namespace

QString verdict_text(const ScoredClaim& claim) {
  return is_unrun(claim) ? "not run" : qt(to_string(claim.judgement.verdict));
}

QColor verdict_colour(const ScoredClaim& claim, const Theme& theme) {
  const std::array by_verdict{theme.series[2], theme.series[0], theme.series[6], theme.series[4],
                              theme.series[5], theme.peer,      theme.series[3]};
  return is_unrun(claim) ? theme.border : by_verdict.at(static_cast<size_t>(claim.judgement.verdict));
}

PaperCard::PaperCard() {
  setCheckable(true);
  setAutoExclusive(true);
  setAttribute(Qt::WA_Hover);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void PaperCard::show_paper(const ScoredPaper& paper, const Theme& theme) {
  theme_ = &theme;
  setObjectName(qt(paper.paper->id));
  setText(button_text(qt(paper.paper->short_name)));
  subject_ = qt(paper.study->title);
  claim_count_ = static_cast<int>(paper.claims.size());
  std::map<std::pair<bool, Verdict>, Share> by_verdict;
  for (const ScoredClaim& claim : paper.claims) {
    Share& share = by_verdict[{is_unrun(claim), claim.judgement.verdict}];
    share = {verdict_text(claim), verdict_colour(claim, theme), share.count + 1};
  }
  shares_.clear();
  QStringList counts;
  for (const auto& [verdict, share] : by_verdict) {
    shares_.push_back(share);
    counts << QString::number(share.count) + ' ' + (share.count == 1 ? share.verdict : plural(share.verdict));
  }
  setAccessibleDescription(counts.join(", "));
  setToolTip(tooltip(subject_ + '\n' + accessibleDescription()));
  update();
}

QSize PaperCard::sizeHint() const {
  return QSize(160, 4 * fontMetrics().height() + kBarHeight + 2 * kGap + 5).grownBy(kPadding);
}

void PaperCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor edge = isChecked() ? theme_->accent : underMouse() ? theme_->muted : theme_->border;
  painter.setPen(QPen(edge, isChecked() ? 2 : 1, hasFocus() && !isChecked() ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(hasFocus() ? theme_->stripe : theme_->surface);
  painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);

  QRect room = rect() - kPadding;
  const auto write_line = [&](const QString& line, const QColor& colour, bool bold) {
    QFont lettering = font();
    lettering.setBold(bold);
    painter.setFont(lettering);
    painter.setPen(colour);
    painter.drawText(room, Qt::AlignTop,
                     painter.fontMetrics().elidedText(line, Qt::ElideRight, room.width()));
    room.setTop(room.top() + fontMetrics().height() + 2);
  };
  write_line(text().replace("&&", "&"), theme_->text, true);
  write_line(subject_, theme_->muted, false);

  QRectF bar(room.left(), room.top() + kGap, room.width(), kBarHeight);
  QPainterPath outline;
  outline.addRoundedRect(bar, kBarHeight / 2.0, kBarHeight / 2.0);
  for (const Share& share : shares_) {
    bar.setWidth(1.0 * room.width() * share.count / claim_count_);
    QPainterPath part;
    part.addRect(bar.adjusted(0, 0, &share == &shares_.back() ? 0 : -2, 0));
    painter.fillPath(outline.intersected(part), share.colour);
    bar.moveLeft(bar.right());
  }
  room.setTop(room.top() + kBarHeight + 2 * kGap);
  painter.setPen(theme_->text);
  // A line may break only between two counts.
  const QString counts =
      accessibleDescription().replace(' ', QChar::Nbsp).replace(QString(",") + QChar::Nbsp, ", ");
  painter.drawText(room, Qt::AlignTop | Qt::TextWordWrap, counts);
}

}  // namespace mulbench::ui
