#pragma once

#include <memory>
#include <vector>

#include <QLayout>

namespace mulbench::ui {

// Sets its items like words in a paragraph.
class FlowLayout : public QLayout {
 public:
  explicit FlowLayout(int gap);

  void addItem(QLayoutItem* item) override;
  [[nodiscard]] int count() const override;
  [[nodiscard]] QLayoutItem* itemAt(int index) const override;
  QLayoutItem* takeAt(int index) override;
  [[nodiscard]] Qt::Orientations expandingDirections() const override { return {}; }
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override;
  [[nodiscard]] QSize minimumSize() const override;
  [[nodiscard]] QSize sizeHint() const override { return minimumSize(); }
  void setGeometry(const QRect& area) override;

 private:
  [[nodiscard]] std::vector<QRect> places(int width) const;

  std::vector<std::unique_ptr<QLayoutItem>> items_;
};

}  // namespace mulbench::ui
