#include <fmt/core.h>

#include <QStandardPaths>

#include "app/commands/commands.h"
#include "app/system/system.h"

namespace mulbench {

// "absent" is something optional. Only "broken" makes the exit status 1.
ExitStatus doctor_command(Context& context) {
  Table report{{"check", "status", "detail"}};
  ExitStatus status = kSuccess;
  const auto add_optional = [&](const std::string& check, bool found, const std::string& detail) {
    report.rows.push_back({check, found ? "ok" : "absent", detail});
  };
  const auto add_broken = [&](const std::string& check, const std::string& reason) {
    report.rows.push_back({check, "broken", reason});
    status = kFailure;
  };

  report.rows.push_back({"mulbench", "ok", fmt::format("{} on Qt {}", MULBENCH_VERSION, qVersion())});
  try {
    const std::string file = context.database_file().string();
    if (!std::filesystem::exists(file)) {
      report.rows.push_back({"database", "ok", file + " will be made by the first run"});
    } else if (const std::string damage = context.store(Check::Whole).damage(); !damage.empty()) {
      add_broken("database", fmt::format("{}: {}", file, damage));
    } else {
      report.rows.push_back(
          {"database", "ok", fmt::format("{}, runs: {}", file, context.store().runs().size())});
    }
  } catch (const std::exception& error) {
    add_broken("database", error.what());
  }
  try {
    const Catalog& catalog = context.catalog();
    const Launcher& launcher = context.options.launcher;
    report.rows.push_back({"worker", "ok",
                           launcher.command.empty()
                               ? launcher.worker_path()
                               : fmt::format("{} through `{}`", launcher.worker_path(), launcher.command)});
    for (const StudyDescription& study : catalog.studies) {
      report.rows.push_back({study.id, "ok", study.title});
      for (const Requirement& requirement : study.requirements) {
        add_optional(study.id + ": " + requirement.name, requirement.found, requirement.detail);
      }
    }
    for (const BrokenPlugin& plugin : catalog.broken) {
      add_broken(plugin.id, plugin.reason);
    }
    if (catalog.studies.empty()) {
      add_broken("studies", "no plugin was found: build or install mulbench again");
    }
  } catch (const std::exception& error) {
    add_broken("worker", error.what());
  }
  add_optional("display", has_display(),
               has_display() ? "the window can open" : "the commands and exports work without one");
  const std::string compiler = QStandardPaths::findExecutable("avr-gcc").toStdString();
  add_optional("avr-gcc", !compiler.empty(),
               compiler.empty() ? "needed only for your own .S and .c kernels: install gcc-avr and avr-libc"
                                : compiler);
  context.print(report);
  return status;
}

}  // namespace mulbench
