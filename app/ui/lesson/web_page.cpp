#include "app/ui/lesson/web_page.h"

#include <QBuffer>
#include <QFile>
#include <QSvgGenerator>

#include "app/ui/lesson/legend.h"
#include "app/ui/lesson/scene.h"
#include "app/ui/lesson/words_page.h"
#include "app/ui/widgets/text.h"
#include "engine/client/lesson_words.h"
#include "engine/files.h"
#include "engine/json.h"

namespace mulbench::ui {
namespace {

// One picture differs little from the next, so each is a list of numbers of groups that all of them share.
class SvgGroups {
 public:
  explicit SvgGroups(const Theme& theme) : theme_(theme) {}

  std::vector<size_t> record(const std::function<void(const Ink&)>& paint) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    QPainter painter(&generator);
    paint(Ink(painter, theme_));
    painter.end();
    // Qt puts a group with the painter's whole state round each run of shapes, and escapes any < in text.
    const std::string_view svg(buffer.data().constData(), buffer.size());
    std::vector<size_t> picture;
    for (size_t end = svg.find("</g>"), from = 0; end != std::string_view::npos;
         from = end, end = svg.find("</g>", end + 1)) {
      const size_t start = svg.rfind("<g ", end);
      if (start > from && svg.find('<', start + 1) < end) {
        const auto [entry, is_new] =
            numbers_.try_emplace(std::string(svg.substr(start, end - start)), all.size());
        if (is_new) {
          all.push_back(entry->first + "</g>");
        }
        picture.push_back(entry->second);
      }
    }
    return picture;
  }

  std::vector<std::string> all;

 private:
  const Theme& theme_;
  std::unordered_map<std::string, size_t> numbers_;
};

Json pairs_of(const std::vector<lesson::Section>& sections) {
  Json pairs = Json::array();
  for (const auto& [heading, text] : sections) {
    pairs.push_back(Json::array({heading, text}));
  }
  return pairs;
}

Json web_side(const lesson::Show& show, size_t side, QSizeF board, SvgGroups& groups) {
  const lesson::Playback& playback = show.sides[side];
  const lesson::Variant& variant = show.chapter.variant(show.selection.sides[side]);
  Json out{{"name", variant.name}, {"summary", variant.summary}, {"counters", Json::array()}};
  for (const lesson::Counter& counter : playback.trace().counters) {
    out["counters"].push_back(counter.label);
  }
  for (int index = 0; const lesson::Step& step : playback.trace().steps) {
    out["steps"].push_back(
        {{"caption", step.caption}, {"counts", step.counts}, {"picture", groups.record([&](const Ink& ink) {
                                                                paint_board(ink, {{}, board}, playback,
                                                                            index);
                                                              })}});
    ++index;
  }
  return out;
}

Json web_frame(const lesson::Show& show, const lesson::Frame& frame, double seconds, const Theme& theme) {
  Json out{{"steps", frame.steps},          {"key", frame.key},
           {"page", pairs_of(frame.page)},  {"question", frame.question.heading},
           {"answer", frame.question.text}, {"seconds", seconds}};
  if (!frame.chart) {
    return out;
  }
  if (const lesson::MeasuredChart& chart = show.charts.at(*frame.chart); chart.excuse.empty()) {
    QBuffer png;
    picture_of(chart, {1100, 560}, theme).save(&png, "PNG");
    out["chart"] = "data:image/png;base64," + png.data().toBase64().toStdString();
  } else {
    out["page"].push_back(Json::array({"", chart.excuse}));
  }
  return out;
}

Json web_chapter(const lesson::Show& show, SvgGroups& groups, const Theme& theme) {
  const QSizeF board = board_size(show);
  Json out{{"title", show.chapter.title},
           {"summary", show.chapter.summary},
           {"width", board.width()},
           {"height", board.height()},
           {"stacked", show.chapter.stacked},
           {"legend", Json::array()},
           {"origins", origins_of_counts(show).toStdString()}};
  for (size_t side = 0; side < show.sides.size(); ++side) {
    out["sides"].push_back(web_side(show, side, board, groups));
  }
  for (const lesson::Role* role : legend_roles(show)) {
    out["legend"].push_back({{"label", role->label}, {"picture", groups.record([&](const Ink& ink) {
                                                        ink.box({0, 0, 16, 16}, role);
                                                      })}});
  }
  if (show.chapter.story.empty()) {
    out["frames"].push_back(web_frame(show, lesson::title_page(show), show.seconds_to_read(0), theme));
  }
  for (int frame = 0; frame <= show.last_frame(); ++frame) {
    out["frames"].push_back(web_frame(show, show.frames[frame], show.seconds_to_read(frame), theme));
  }
  return out;
}

QByteArray web_resource(const QString& name) {
  QFile file(":/web/" + name);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

}  // namespace

void export_web_page(std::span<const lesson::Show> chapters, bool dark, const std::filesystem::path& file) {
  const Theme& theme = dark ? dark_theme() : light_theme();
  SvgGroups groups(theme);
  Json whole{
      {"title", chapters.front().title}, {"glossary", pairs_of(chapters.front().glossary)}, {"dark", dark}};
  for (const auto& [name, colour] : {std::pair{"window", theme.window},
                                     {"surface", theme.surface},
                                     {"border", theme.border},
                                     {"text", theme.text},
                                     {"muted", theme.muted},
                                     {"accent", theme.accent}}) {
    whole["colours"][name] = colour.name().toStdString();
  }
  for (const lesson::Show& show : chapters) {
    whole["chapters"].push_back(web_chapter(show, groups, theme));
  }
  whole["groups"] = std::move(groups.all);
  // In base64, no text of a user's can end the element that holds it. qCompress() puts a length before zlib's
  // stream.
  const QByteArray data = qCompress(QByteArray::fromStdString(to_line(whole))).sliced(4).toBase64();
  const QByteArray page = web_resource("lesson.html")
                              .replace("/* SCRIPT */", web_resource("lesson.js"))
                              .replace("LESSON_DATA", data);
  write_file(file, {page.constData(), static_cast<size_t>(page.size())});
}

}  // namespace mulbench::ui
