// A user's function, built with this machine's compiler and loaded into the worker.
#pragma once

#include "engine/cpu/guard.h"
#include "engine/plugin/code_build.h"
#include "engine/result.h"

namespace mulbench::cpu {

class HostFunction {
 public:
  // Each of `macros` is NAME=VALUE. Throws BuildFailure, and plugin::Skip if there is no compiler, or the
  // code is linked for an AVR or may be somebody else's.
  explicit HostFunction(const UserCode& code, const std::vector<std::string>& macros = {});

  [[nodiscard]] HostEntry entry() const { return reinterpret_cast<HostEntry>(address_.get()); }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Facts& facts() const { return facts_; }
  [[nodiscard]] bool depends_on_macros() const { return build_.mentions_macros(); }
  // Saves its files, and the disassembly if there is an objdump.
  void keep(const std::filesystem::path& directory) const;

 private:
  [[nodiscard]] std::string pick_symbol(const std::vector<std::string>& objects) const;

  UserCode code_;
  CodeBuild build_;
  std::string name_;
  Facts facts_;
  std::shared_ptr<void> address_;
};

}  // namespace mulbench::cpu
