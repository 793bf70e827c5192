#include "app/ui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

// A static library's resources are left out of a program unless it names them, from outside any namespace.
static void load_resources() {
  Q_INIT_RESOURCE(resources);
}

namespace mulbench::ui {
namespace {

bool system_is_dark() {
  // Qt has no direct way to ask before 6.5. An empty palette brings back the desktop's own.
  QApplication::setPalette(QPalette());
  const QPalette desktop = QApplication::palette();
  return desktop.color(QPalette::Window).lightness() < desktop.color(QPalette::WindowText).lightness();
}

QPalette palette_of(const Theme& theme) {
  QPalette palette(theme.surface, theme.window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                          QPalette::HighlightedText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, theme.disabled);
  }
  palette.setColor(QPalette::Base, theme.surface);
  palette.setColor(QPalette::AlternateBase, theme.stripe);
  palette.setColor(QPalette::ToolTipBase, theme.surface);
  palette.setColor(QPalette::Highlight, theme.selection);
  palette.setColor(QPalette::PlaceholderText, theme.muted);
  palette.setColor(QPalette::BrightText, theme.danger);
  palette.setColor(QPalette::Link, theme.accent);
  return palette;
}

QString style_sheet_of(const Theme& theme) {
  QFile file(":/themes/window.qss");
  QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  const std::initializer_list<std::pair<const char*, QColor>> colours = {
      {"$(window)", theme.window},       {"$(surface)", theme.surface},
      {"$(stripe)", theme.stripe},       {"$(border)", theme.border},
      {"$(text)", theme.text},           {"$(muted)", theme.muted},
      {"$(disabled)", theme.disabled},   {"$(accent)", theme.accent},
      {"$(on_accent)", theme.on_accent}, {"$(selection)", theme.selection},
      {"$(danger)", theme.danger},       {"$(danger_surface)", theme.danger_surface}};
  for (const auto& [name, colour] : colours) {
    sheet.replace(name, colour.name());
  }
  return sheet;
}

}  // namespace

const Theme& light_theme() {
  static const Theme theme = {
      .window = 0xf1f3f6,
      .surface = 0xffffff,
      .stripe = 0xf6f8fa,
      .border = 0xd3d8e0,
      .grid = 0xe8ebf0,
      .text = 0x1c222b,
      .muted = 0x5b6573,
      .disabled = 0xa2aab5,
      .accent = 0x0068a5,
      .on_accent = 0xffffff,
      .selection = 0xd7e9f7,
      .danger = 0xb3261e,
      .danger_surface = 0xfde7e4,
      .peer = 0x737c89,
      .series = {0x3a9ad4, 0xc98400, 0x009e73, 0x0060a0, 0xd24f00, 0xc66b9e, 0x756c00, 0x1c222b},
  };
  return theme;
}

const Theme& dark_theme() {
  static const Theme theme = {
      .window = 0x15181d,
      .surface = 0x1f242b,
      .stripe = 0x252b33,
      .border = 0x39414d,
      .grid = 0x2e353f,
      .text = 0xe6e9ee,
      .muted = 0x9ea8b6,
      .disabled = 0x606a78,
      .accent = 0x56b4e9,
      .on_accent = 0x0b1b26,
      .selection = 0x21425a,
      .danger = 0xff9b8f,
      .danger_surface = 0x462321,
      .peer = 0x98a1ae,
      .series = {0x8fd3f8, 0xe69f00, 0x1fbf92, 0x3088e0, 0xf0702a, 0xdb8db8, 0xf0e442, 0xf2f4f7},
  };
  return theme;
}

const Theme& apply_theme(ThemeChoice choice) {
  load_resources();
  qApp->setStyleSheet({});
  const bool dark = choice == ThemeChoice::System ? system_is_dark() : choice == ThemeChoice::Dark;
  const Theme& theme = dark ? dark_theme() : light_theme();
  QApplication::setStyle("Fusion");
  QApplication::setPalette(palette_of(theme));
  qApp->setStyleSheet(style_sheet_of(theme));
  return theme;
}

}  // namespace mulbench::ui
