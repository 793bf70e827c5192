// The manual in the Help menu, which also shows that its links lead somewhere.
#include <QAction>
#include <QDir>
#include <QRegularExpression>
#include <QTextBlock>

#include "app/ui/widgets/manual_window.h"
#include "tests/app/ui/window_fixture.h"

namespace mulbench::ui {
namespace {

const QString kSource = QDir::cleanPath(MULBENCH_EXAMPLES "/..");

TEST(Manual, EveryLinkLeadsToAFileAndAHeading) {
  QStringList pages{"README.md"};
  for (const QString& name : QDir(kSource + "/docs").entryList({"*.md"})) {
    pages << "docs/" + name;
  }
  ManualWindow manual(kSource, nullptr);
  const QRegularExpression link(R"(\]\(([\w./#-]+)\))");
  int followed = 0;
  for (const QString& page : pages) {
    const QUrl here = QUrl::fromLocalFile(kSource + "/" + page);
    const QString text = QString::fromStdString(test::read_file(here.toLocalFile().toStdString()));
    for (const QRegularExpressionMatch& match : link.globalMatch(text)) {
      const QUrl target = here.resolved(QUrl(match.captured(1)));
      SCOPED_TRACE((page + ": " + match.captured(1)).toStdString());
      ASSERT_TRUE(QFile::exists(target.toLocalFile()));
      if (target.hasFragment()) {
        manual.home();
        emit manual.anchorClicked(target);
        EXPECT_EQ(manual.source().fileName(), target.fileName());
        EXPECT_GT(manual.textCursor().blockFormat().headingLevel(), 1);
        ++followed;
      }
    }
  }
  EXPECT_GT(followed, 0);
}

TEST_F(WindowTest, TheHelpMenuSaysWhereAMissingManualShouldBe) {
  open_window();
  find<QAction>("manual").trigger();
  EXPECT_THAT(find<QTextBrowser>("manual_window").toPlainText().toStdString(),
              testing::AllOf(testing::HasSubstr("not installed"), testing::HasSubstr("README.md")));
}

}  // namespace
}  // namespace mulbench::ui
