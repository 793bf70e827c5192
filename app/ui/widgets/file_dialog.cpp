#include "app/ui/widgets/file_dialog.h"

#include <QFileIconProvider>

namespace mulbench::ui {
namespace {

// Qt's own would open each file to tell its type, and closing the database drops SQLite's locks.
class TypeBySuffix : public QFileIconProvider {
 public:
  using QFileIconProvider::icon;

  [[nodiscard]] QIcon icon(const QFileInfo& file) const override {
    return icon(file.isDir() ? Folder : File);
  }
  [[nodiscard]] QString type(const QFileInfo& file) const override {
    return file.isDir() ? "Folder" : file.suffix().toUpper();
  }
};

}  // namespace

// The folder comes last, since setting it starts a thread that lists it.
QFileDialog* make_file_dialog(QWidget* parent, const QString& title, const QString& folder,
                              const QString& filter) {
  static TypeBySuffix* const kTypes = new TypeBySuffix;  // never freed: that thread may outlast a dialog
  auto* dialog = new QFileDialog(parent, title, QDir::rootPath(), filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setIconProvider(kTypes);
  dialog->setDirectory(folder.isEmpty() ? QDir::currentPath() : folder);
  return dialog;
}

}  // namespace mulbench::ui
