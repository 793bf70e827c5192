// The small widgets of the chart's controls. Each `name` is an object name.
#pragma once

#include <QComboBox>
#include <QToolButton>

namespace mulbench::ui {

QComboBox* make_picker(const char* name);
void add_option(QComboBox& picker, const std::string& name, const std::string& label,
                const std::string& summary);
// These go by the option's name.
std::string picked(const QComboBox& picker);
bool offers(const QComboBox& picker, const std::string& name);

// With an empty menu of its own, if it is given none.
QToolButton* make_menu_button(const char* name, QMenu* menu = nullptr);

// Widgets that stay side by side when their row wraps.
QWidget* group(const QList<QWidget*>& widgets, int gap);
QWidget* labelled(const QString& text, QWidget* field);

}  // namespace mulbench::ui
