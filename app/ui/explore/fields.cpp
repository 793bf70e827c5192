#include "app/ui/explore/fields.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QStyledItemDelegate>

#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

// The list that drops down is as wide as its longest item, but the box need not be.
class Picker : public QComboBox {
 public:
  explicit Picker(const char* name) {
    setObjectName(name);
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setMaximumWidth(fontMetrics().averageCharWidth() * 27);
    setMaxVisibleItems(24);
    // The default delegate ignores the style sheet.
    setItemDelegate(new QStyledItemDelegate(this));
  }

  void showPopup() override {
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
    QComboBox::showPopup();
  }
};

}  // namespace

QComboBox* make_picker(const char* name) {
  return new Picker(name);
}

QToolButton* make_menu_button(const char* name, QMenu* menu) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setProperty("role", "menu");
  button->setMenu(menu != nullptr ? menu : new QMenu(button));
  button->setPopupMode(QToolButton::InstantPopup);
  return button;
}

void add_option(QComboBox& picker, const std::string& name, const std::string& label,
                const std::string& summary) {
  picker.addItem(qt(label), qt(name));
  picker.setItemData(picker.count() - 1, tooltip(qt(summary)), Qt::ToolTipRole);
}

std::string picked(const QComboBox& picker) {
  return picker.currentData().toString().toStdString();
}

bool offers(const QComboBox& picker, const std::string& name) {
  return picker.findData(qt(name)) >= 0;
}

QWidget* group(const QList<QWidget*>& widgets, int gap) {
  auto* box = new QWidget;
  auto* row = new QHBoxLayout(box);
  row->setContentsMargins(0, 0, 4, 0);
  row->setSpacing(gap);
  for (QWidget* widget : widgets) {
    row->addWidget(widget);
  }
  return box;
}

QWidget* labelled(const QString& text, QWidget* field) {
  QLabel* label = make_label(text, "muted");
  label->setWordWrap(false);
  label->setBuddy(field);
  return group({label, field}, 6);
}

}  // namespace mulbench::ui
