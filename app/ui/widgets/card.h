#pragma once

#include <QBoxLayout>
#include <QFrame>

namespace mulbench::ui {

// A rounded panel around a layout, which keeps its own margins.
inline QFrame* card_with(QLayout* content) {
  auto* card = new QFrame;
  card->setProperty("role", "card");
  card->setLayout(content);
  return card;
}

}  // namespace mulbench::ui
