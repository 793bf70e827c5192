#include "app/ui/lesson/transport.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QSlider>

#include "app/ui/widgets/action.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr int kReadingSpeed = 0;
constexpr std::array kStepsPerSecond{kReadingSpeed, 1, 2, 5, 10, 25, 60, 200};
constexpr int kTickMilliseconds = 16;

// Glyphs are written in characters: > and < are triangles, | is a bar, and o a key step's dot.
QIcon icon_of(std::string_view glyphs, const QColor& colour) {
  QPixmap pixmap(88, 64);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  const auto width_of = [](char glyph) { return glyph == '|' ? 11.0 : glyph == 'o' ? 26.0 : 36.0; };
  const qreal gap = glyphs == "||" ? 12 : 4;
  qreal left = (pixmap.width() + gap) / 2;
  for (const char glyph : glyphs) {
    left -= (width_of(glyph) + gap) / 2;
  }
  for (const char glyph : glyphs) {
    const QRectF box(left, 11, width_of(glyph), 42);
    if (glyph == '|') {
      painter.drawRoundedRect(box, 2, 2);
    } else if (glyph == 'o') {
      painter.drawEllipse(box.center(), 13, 13);
    } else {
      const qreal back = glyph == '>' ? box.left() : box.right();
      const qreal tip = glyph == '>' ? box.right() : box.left();
      painter.drawPolygon(
          QPolygonF(QList<QPointF>{{back, box.top()}, {tip, box.center().y()}, {back, box.bottom()}}));
    }
    left = box.right() + gap;
  }
  painter.end();
  return pixmap;
}

}  // namespace

// A slider with a dot for each key step, which goes straight to where it is pressed.
class Scrubber : public QSlider {
 public:
  Scrubber() : QSlider(Qt::Horizontal) {
    setObjectName("scrubber");
    setAccessibleName("Step");
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(26);
  }

  std::vector<int> keys;
  const Theme* theme = &light_theme();

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal y = height() / 2.0;
    painter.setPen(QPen(theme->border, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(kInset, y, width() - kInset, y));
    if (keys.empty()) {
      return;
    }
    painter.setPen(QPen(theme->accent, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(kInset, y, x_of(value()), y));
    painter.setPen(QPen(theme->window, 1.5));
    for (const int key : keys) {
      painter.setBrush(key <= value() ? theme->accent : theme->muted);
      painter.drawEllipse(QPointF(x_of(key), y), 5, 5);
    }
    painter.setPen(QPen(theme->accent, 3));
    painter.setBrush(theme->surface);
    painter.drawEllipse(QPointF(x_of(value()), y), 7, 7);
  }

  void mousePressEvent(QMouseEvent* event) override {
    emit sliderPressed();
    const qreal x = event->position().x();
    const auto key = std::ranges::min_element(keys, {}, [&](int frame) { return std::abs(x_of(frame) - x); });
    setValue(key != keys.end() && std::abs(x_of(*key) - x) <= 5 ? *key : frame_at(x));
  }
  void mouseMoveEvent(QMouseEvent* event) override { setValue(frame_at(event->position().x())); }

 private:
  static constexpr qreal kInset = 12;

  [[nodiscard]] qreal x_of(int frame) const {
    return kInset + (width() - 2 * kInset) * frame / std::max(maximum(), 1);
  }
  [[nodiscard]] int frame_at(qreal x) const {
    return qRound((x - kInset) / (width() - 2 * kInset) * maximum());
  }
};

Transport::Transport(QWidget& keys, std::function<void()> on_frame, std::function<void(int)> on_edge)
    : on_edge_(std::move(on_edge)), scrubber_(new Scrubber), speeds_(new QComboBox) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 2, 12, 8);
  row->setSpacing(4);
  const auto add = [&](const char* name, const char* text, const QKeySequence& key, const char* glyphs,
                       auto move) {
    QAction* action = make_action(this, name, text, key, text);
    action->setData(glyphs);
    connect(action, &QAction::triggered, this, move);
    keys.addAction(action);
    moves_ << action;
    if (*glyphs != 0) {
      QToolButton* button = button_for(action, "");
      button->setIconSize({22, 16});
      button->setAccessibleName(text);
      row->addWidget(button);
    }
  };
  add("first", "To the start", Qt::Key_Home, "", [this] { go_to(0); });
  add("previous_key", "Previous key step", Qt::Key_PageUp, "o<", [this] { go_to_key(-1); });
  add("back", "Step back", Qt::Key_Left, "|<", [this] { go_to(frame() - 1); });
  // Space is not a shortcut, since buttons and pickers need it while they have the focus.
  add("play", "Play or pause", {}, ">", [this] { set_playing(!playing()); });
  moves_.back()->setToolTip("Play or pause (Space)");
  add("forward", "Step forward", Qt::Key_Right, ">|", [this] { go_to(frame() + 1); });
  add("next_key", "Next key step", Qt::Key_PageDown, ">o", [this] { go_to_key(1); });
  add("last", "To the end", Qt::Key_End, "", [this] { go_to(scrubber_->maximum()); });

  speeds_->setObjectName("speed");
  speeds_->setAccessibleName("Speed");
  speeds_->setToolTip("Speed (+ and -)");
  speeds_->setFocusPolicy(Qt::TabFocus);
  for (const int speed : kStepsPerSecond) {
    speeds_->addItem(speed == kReadingSpeed ? "At reading speed" : counted(speed, "step") + " a second");
  }
  row->addWidget(scrubber_, 1);
  row->addWidget(speeds_);

  ticks_.setInterval(kTickMilliseconds);
  connect(&ticks_, &QTimer::timeout, this, &Transport::advance);
  connect(scrubber_, &QSlider::valueChanged, this, std::move(on_frame));
  connect(scrubber_, &QSlider::sliderPressed, this, [this] { set_playing(false); });
  set_show(nullptr, 0);
}

void Transport::set_show(std::shared_ptr<const lesson::Show> show, int frame) {
  show_ = std::move(show);
  scrubber_->keys.clear();
  for (int each = 0; show_ && each <= show_->last_frame(); ++each) {
    if (!show_->frames[each].key.empty()) {
      scrubber_->keys.push_back(each);
    }
  }
  scrubber_->setMaximum(show_ ? show_->last_frame() : 0);
  scrubber_->update();
  for (QAction* action : moves_) {
    action->setEnabled(show_ != nullptr);
  }
  go_to(frame);
}

void Transport::set_theme(const Theme& theme) {
  theme_ = scrubber_->theme = &theme;
  draw_icons();
  update();
}

void Transport::draw_icons() {
  for (QAction* action : moves_) {
    const std::string glyphs = action->data().toString().toStdString();
    const bool is_play = glyphs == ">";
    action->setIcon(icon_of(is_play && playing() ? "||" : glyphs, is_play ? theme_->accent : theme_->text));
  }
}

int Transport::frame() const {
  return scrubber_->value();
}

void Transport::go_to(int frame) {
  set_playing(false);
  scrubber_->setValue(frame);
}

void Transport::go_to_key(int direction) {
  if (!show_) {
    return;
  }
  if (const int key = show_->key_frame_from(frame(), direction); key != frame()) {
    go_to(key);
  } else {
    on_edge_(direction);
  }
}

void Transport::set_playing(bool playing) {
  if (playing == this->playing() || (playing && !show_)) {
    return;
  }
  if (playing) {
    if (frame() == show_->last_frame()) {
      scrubber_->setValue(0);
    }
    steps_due_ = 1;  // the present frame has been read
    clock_.start();
    ticks_.start();
  } else {
    ticks_.stop();
  }
  draw_icons();
}

void Transport::change_speed(int direction) {
  speeds_->setCurrentIndex(std::clamp(speeds_->currentIndex() + direction, 0, speeds_->count() - 1));
}

// By the clock, so that slow drawing drops frames and keeps the speed. It waits for the answer to a question.
void Transport::advance() {
  const int speed = kStepsPerSecond.at(speeds_->currentIndex());
  steps_due_ += static_cast<double>(clock_.restart()) / 1000 *
                (speed == kReadingSpeed ? 1 / show_->seconds_to_read(frame()) : speed);
  int next = frame();
  bool asks = false;
  for (; steps_due_ >= 1 && next < show_->last_frame() && !asks; --steps_due_) {
    const lesson::Section& question = show_->frames[++next].question;
    asks = !question.heading.empty() && question.text.empty();
  }
  scrubber_->setValue(next);
  set_playing(!asks && next < show_->last_frame());
}

}  // namespace mulbench::ui
