#include "app/ui/widgets/code_trust.h"

#include <QMessageBox>
#include <QPushButton>

#include "app/ui/widgets/text.h"
#include "engine/hex.h"

namespace mulbench::ui {
namespace {

QString listing(const std::string& name, const std::string& hex) {
  constexpr size_t kMostShownBytes = 200'000;
  const std::vector<uint8_t> bytes = bytes_from_hex(std::string_view(hex).substr(0, 2 * kMostShownBytes));
  const std::string text(bytes.begin(), bytes.end());
  return qt("==== " + name + '\n' + (text.find('\0') == std::string::npos ? text : "A binary file.") +
            (hex.size() > 2 * kMostShownBytes ? "\n… and more that is not shown.\n" : "\n"));
}

}  // namespace

void with_trust(QWidget* parent, std::vector<UserCode> code,
                const std::function<void(std::vector<UserCode>)>& proceed) {
  QStringList names;
  QString source;
  for (UserCode& each : code) {
    if (each.needs_trust()) {
      names << qt(each.file_name);
      source += listing(each.file_name, each.content);
      for (const auto& [name, content] : each.includes) {
        source += listing(name, content);
      }
      each.trusted = true;
    }
  }
  if (names.empty()) {
    proceed(std::move(code));
    return;
  }
  auto* question =
      new QMessageBox(QMessageBox::Question, "Build Imported Code",
                      names.join(", ") +
                          " came with an imported run. Do you trust it to be built and run?\n\n"
                          "The compiler will see only the files that the run brought, and its own.",
                      QMessageBox::Cancel, parent);
  question->setObjectName("trust_question");
  question->setAttribute(Qt::WA_DeleteOnClose);
  question->setTextFormat(Qt::PlainText);
  question->setDetailedText(source);
  QPushButton* yes = question->addButton("&Trust and Build", QMessageBox::AcceptRole);
  yes->setObjectName("trust_code");
  question->setDefaultButton(QMessageBox::Cancel);
  QObject::connect(
      yes, &QPushButton::clicked, parent, [code, proceed] { proceed(code); }, Qt::QueuedConnection);
  question->open();
}

}  // namespace mulbench::ui
