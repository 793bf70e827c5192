// The window, the slides and the web page, each read back as text.
#include <gmock/gmock.h>

#include <QBuffer>
#include <QProcess>
#include <QRegularExpression>
#include <QSlider>
#include <QSvgGenerator>
#include <QTest>
#include <QXmlStreamReader>

#include "app/ui/lesson/lesson_window.h"
#include "app/ui/lesson/scene.h"
#include "app/ui/lesson/slides.h"
#include "app/ui/lesson/web_page.h"
#include "app/ui/widgets/text.h"
#include "app/workers/worker_process.h"
#include "engine/json.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

QString without_spaces(const QString& text) {
  static const QRegularExpression kSpaces("[\\s,-]");
  return text.normalized(QString::NormalizationForm_KC).remove(kSpaces);
}

QStringList texts_in(const QByteArray& svg) {
  QStringList texts;
  QXmlStreamReader reader(svg);
  while (!reader.atEnd()) {
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == QLatin1String("text")) {
      texts << reader.readElementText();
    }
  }
  EXPECT_FALSE(reader.hasError());
  return texts;
}

QString text_of(QWidget& stage) {
  QBuffer buffer;
  QSvgGenerator generator;
  generator.setOutputDevice(&buffer);
  generator.setSize(stage.size());
  QPainter painter(&generator);
  stage.render(&painter);
  painter.end();
  return without_spaces(texts_in(buffer.data()).join(""));
}

Json data_in(const std::filesystem::path& page) {
  const QString packed = qt(test::read_file(page)).section("text/plain\">", 1).section('<', 0, 0);
  return Json::parse(
      qUncompress(QByteArray("\0\x10\0\0", 4) + QByteArray::fromBase64(packed.toLatin1())).toStdString());
}

// Its words, its counts, and every text in its pictures.
QStringList values_in(const Json& data, const Json& frame) {
  const auto text = [](const Json& value) { return qt(value.get<std::string>()); };
  QStringList values{text(frame["key"]), text(frame["question"]), text(frame["answer"])};
  for (const Json& section : frame["page"]) {
    values << text(section[1]);
  }
  for (size_t side = 0; frame["page"].empty() && side < frame["steps"].size(); ++side) {
    const Json& shown = data["chapters"][0]["sides"][side];
    const Json& step = shown["steps"][frame["steps"][side].get<size_t>()];
    values << text(step["caption"]);
    for (size_t counter = 0; counter < step["counts"].size(); ++counter) {
      values << qt(step["counts"][counter].dump()) + text(shown["counters"][counter]);
    }
    std::string svg;
    for (const Json& group : step["picture"]) {
      svg += data["groups"][group.get<size_t>()].get<std::string>();
    }
    const QStringList cells = texts_in(QByteArray::fromStdString("<svg>" + svg + "</svg>"));
    EXPECT_FALSE(cells.isEmpty());
    values << cells.join("");
  }
  return values;
}

class LessonMedia : public testing::TestWithParam<const char*> {};

TEST_P(LessonMedia, ShowTheSameValuesAtEachKeyStepAndAskEveryQuestion) {
  const WorkerFactory workers = local_workers(MULBENCH_WORKER);
  WorkerClient worker(workers);
  const lesson::Channel channel = lesson::channel_to(worker, GetParam());
  const lesson::Outline outline = lesson::ask_outline(channel);
  const test::TemporaryDirectory folder;
  LessonWindow window(workers, light_theme());
  auto* stage = window.findChild<QWidget*>("stage");
  stage->setFixedSize(kSlideSize);
  for (const lesson::Chapter& chapter : outline.chapters) {
    window.open_selection(GetParam(), lesson::usual_selection(chapter));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !window.loading(); }, 60'000));
    const lesson::Show show = lesson::load_show(channel, outline, lesson::usual_selection(chapter));
    export_web_page({&show, 1}, false, folder.path() / "page.html");
    export_slides({&show, 1}, false, folder.path() / "slides.pdf");
    QProcess reader;
    reader.start("pdftotext", {"-raw", qt((folder.path() / "slides.pdf").string()), "-"});
    ASSERT_TRUE(reader.waitForFinished());
    QStringList slides = QString::fromUtf8(reader.readAllStandardOutput()).split('\f');

    const Json data = data_in(folder.path() / "page.html");
    size_t answers = 0;
    for (int index = 0; index <= show.last_frame(); ++index) {
      const Json& frame = data["chapters"][0]["frames"].at(index);
      if (frame["key"].get<std::string>().empty()) {
        continue;
      }
      ASSERT_FALSE(slides.isEmpty());
      const QString slide = without_spaces(slides.takeFirst());
      if (show.frames[index].chart) {
        continue;  // a picture, which the window may have measured by now
      }
      answers += frame["answer"].get<std::string>().empty() ? 0 : 1;
      window.findChild<QSlider*>("scrubber")->setValue(index);
      const QString on_screen = text_of(*stage);
      for (const QString& value : values_in(data, frame)) {
        const std::string wanted = without_spaces(value).toStdString();
        ASSERT_THAT(on_screen.toStdString(), testing::HasSubstr(wanted)) << chapter.name << ' ' << index;
        ASSERT_THAT(slide.toStdString(), testing::HasSubstr(wanted)) << chapter.name << ' ' << index;
      }
    }
    EXPECT_EQ(answers, chapter.questions.size()) << chapter.name;
    EXPECT_GT(answers, 0) << chapter.name;
  }
}

INSTANTIATE_TEST_SUITE_P(EveryStudy, LessonMedia,
                         testing::Values("multiprecision", "modexp", "x25519", "rainbow", "modmul"),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace mulbench::ui
