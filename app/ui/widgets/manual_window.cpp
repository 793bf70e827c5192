#include "app/ui/widgets/manual_window.h"

#include <QAbstractTextDocumentLayout>
#include <QCoreApplication>
#include <QDesktopServices>
#include <QDir>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextTable>

#include "app/ui/widgets/action.h"

namespace mulbench::ui {
namespace {

constexpr int kPictureWidth = 820;
constexpr int kMargin = 24;

// As GitHub makes it. Qt's Markdown gives headings no anchors.
QString anchor_of(const QString& heading) {
  static const QRegularExpression kPunctuation("[^\\w -]");
  return heading.toLower().remove(kPunctuation).replace(' ', '-');
}

}  // namespace

ManualWindow::ManualWindow(const QString& folder, QWidget* parent) : QTextBrowser(parent) {
  setWindowFlag(Qt::Window);
  setAttribute(Qt::WA_DeleteOnClose);
  setObjectName("manual_window");
  setWindowTitle("mulbench Manual");
  resize(kPictureWidth + 4 * kMargin, 680);
  setOpenLinks(false);
  connect(this, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
  connect(this, &QTextBrowser::sourceChanged, this, &ManualWindow::dress_page);

  const auto add = [this](const char* name, const QString& text, const QKeySequence& keys, auto slot) {
    QAction* action = make_action(this, name, text, keys);
    connect(action, &QAction::triggered, this, slot);
    addAction(action);
  };
  add("manual_back", "&Back", QKeySequence::Back, &QTextBrowser::backward);
  add("manual_contents", "C&ontents", Qt::ALT | Qt::Key_Home, &QTextBrowser::home);
  add("manual_copy", "&Copy", {}, &QTextBrowser::copy);
  add("manual_close", "C&lose", Qt::Key_Escape, &QWidget::close);
  setContextMenuPolicy(Qt::ActionsContextMenu);

  if (const QString first = QDir(folder).filePath("README.md"); QFile::exists(first)) {
    setSource(QUrl::fromLocalFile(first));
  } else {
    setPlainText("The manual is not installed: there is no " + QDir::toNativeSeparators(first));
  }
}

QString ManualWindow::installed_folder() {
  return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/mulbench");
}

QVariant ManualWindow::loadResource(int type, const QUrl& name) {
  QVariant content = QTextBrowser::loadResource(type, name);
  if (type != QTextDocument::ImageResource) {
    return content;
  }
  QImage picture = QImage::fromData(content.toByteArray());
  if (picture.width() > kPictureWidth) {
    picture = picture.scaledToWidth(qRound(kPictureWidth * devicePixelRatio()), Qt::SmoothTransformation);
    picture.setDevicePixelRatio(devicePixelRatio());
  }
  return picture;
}

void ManualWindow::follow(const QUrl& link) {
  const QUrl target = source().resolved(link);
  if (!target.isLocalFile() || !target.path().endsWith(".md")) {
    QDesktopServices::openUrl(target);
    return;
  }
  setSource(target.adjusted(QUrl::RemoveFragment));
  scroll_to_heading(target.fragment());
}

void ManualWindow::dress_page() {
  QTextFrameFormat page = document()->rootFrame()->frameFormat();
  page.setMargin(kMargin);
  document()->rootFrame()->setFrameFormat(page);
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) {
      QTextTableFormat format = table->format();
      format.setCellPadding(4);
      format.setBorderCollapse(true);
      format.setBorderBrush(palette().mid());
      table->setFormat(format);
    }
  }
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    QTextBlockFormat format = block.blockFormat();
    if (format.headingLevel() > 0) {
      format.setTopMargin(18);
      format.setBottomMargin(6);
    } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
      format.setBackground(palette().alternateBase());
      format.setNonBreakableLines(false);
    } else {
      continue;
    }
    QTextCursor(block).setBlockFormat(format);
  }
}

void ManualWindow::scroll_to_heading(const QString& anchor) {
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() > 0 && anchor_of(block.text()) == anchor) {
      setTextCursor(QTextCursor(block));
      const QAbstractTextDocumentLayout& layout = *document()->documentLayout();
      layout.blockBoundingRect(document()->lastBlock());  // lays out the rest, which sets the scroll range
      verticalScrollBar()->setValue(qRound(layout.blockBoundingRect(block).top()) - kMargin / 2);
      return;
    }
  }
}

}  // namespace mulbench::ui
