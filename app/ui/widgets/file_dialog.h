#pragma once

#include <QFileDialog>

namespace mulbench::ui {

// It deletes itself once it is closed.
QFileDialog* make_file_dialog(QWidget* parent, const QString& title, const QString& folder = {},
                              const QString& filter = {});

}  // namespace mulbench::ui
