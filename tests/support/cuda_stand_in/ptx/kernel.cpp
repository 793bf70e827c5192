// Finds a module's functions, and decodes and links those that one entry needs.
#include "tests/support/cuda_stand_in/ptx/kernel.h"

#include <deque>

#include "tests/support/cuda_stand_in/ptx/device_runtime.h"
#include "tests/support/cuda_stand_in/ptx/operands.h"
#include "tests/support/cuda_stand_in/ptx/operations.h"

namespace mulbench::ptx {
namespace {

struct Definition {
  Tokens header;  // just after .entry or .func
  bool is_entry = false;
};

struct Function {
  std::string_view name;
  std::vector<NamedVariable> results;
  std::vector<NamedVariable> parameters;
  Tokens body;
};

// Instructions that go to a name, which may not have been reached yet.
class Targets {
 public:
  void define(std::string_view name, size_t instruction, const Tokens& tokens) {
    if (!places_.emplace(name, instruction).second) {
      tokens.fail(std::string(name) + " is defined twice");
    }
  }

  void use(std::string_view name, size_t instruction) { uses_.emplace_back(name, instruction); }

  void resolve(Kernel& kernel) const {
    for (const auto& [name, index] : uses_) {
      if (!places_.contains(name)) {
        throw Fault(located(kernel.text, kernel.code[index].position, "unknown label"));
      }
      kernel.code[index].offset = static_cast<int32_t>(places_.at(name));
    }
  }

 private:
  std::unordered_map<std::string_view, size_t> places_;
  std::vector<std::pair<std::string_view, size_t>> uses_;
};

void skip_past(Tokens& tokens, std::string_view token) {
  while (tokens.take() != token) {
  }
}

class Linker {
 public:
  explicit Linker(Kernel& kernel) : kernel_(kernel), symbols_(kernel) {}

  bool link(std::string_view entry) {
    read_module();
    if (!definitions_.contains(entry) || !definitions_.at(entry).is_entry) {
      return false;
    }
    for (const NamedVariable& parameter : function_named(entry).parameters) {
      kernel_.parameters.push_back(parameter.place);
    }
    // Decoding a body adds the functions that it calls.
    for (size_t done = 0; done < needed_.size();) {
      decode_body(needed_[done++]);
    }
    functions_.resolve(kernel_);
    return true;
  }

 private:
  void read_module() {
    Tokens tokens(kernel_.text);
    while (!tokens.peek().empty()) {
      if (tokens.accept(".version") || tokens.accept(".target")) {
        tokens.take();
      } else if (tokens.accept(".address_size")) {
        tokens.expect("64");
      } else if (tokens.peek() == ".entry" || tokens.peek() == ".func") {
        note_function(tokens);
      } else if (!tokens.accept(".visible") && !tokens.accept(".extern") && !tokens.accept(".weak") &&
                 !symbols_.accept_declaration(tokens)) {
        tokens.fail("unknown directive " + std::string(tokens.peek()));
      }
    }
  }

  void note_function(Tokens& tokens) {
    const bool is_entry = tokens.take() == ".entry";
    const Definition definition{tokens, is_entry};
    if (tokens.accept("(")) {
      skip_past(tokens, ")");
    }
    const std::string_view name = tokens.take();
    while (!tokens.accept("{")) {
      if (tokens.take() == ";") {
        return;  // only a prototype
      }
    }
    for (int depth = 1; depth > 0;) {
      const std::string_view token = tokens.take();
      depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    }
    definitions_.emplace(name, definition);
    if (is_entry) {
      symbols_.bind({name, {static_cast<uint32_t>(kernel_.entries.size()), 0}});
      kernel_.entries.emplace_back(name);
    }
  }

  std::vector<NamedVariable> take_parameters(Tokens& tokens) {
    std::vector<NamedVariable> parameters;
    if (tokens.accept("(")) {
      while (!tokens.accept(")")) {
        parameters.push_back(symbols_.take_parameter(tokens));
        tokens.accept(",");
      }
    }
    return parameters;
  }

  const Function& function_named(std::string_view name) {
    for (const Function& function : needed_) {
      if (function.name == name) {
        return function;
      }
    }
    if (!definitions_.contains(name)) {
      throw Fault("the module does not define " + std::string(name));
    }
    Function function{.name = name, .body = definitions_.at(name).header};
    Tokens& tokens = function.body;
    function.results = take_parameters(tokens);
    tokens.expect(name);
    function.parameters = take_parameters(tokens);
    while (tokens.peek() != "{") {
      if (tokens.accept(".maxntid")) {
        kernel_.max_block_size = 1;
        do {
          kernel_.max_block_size *= tokens.take_integer();
        } while (tokens.accept(","));
      } else if (tokens.accept(".minnctapersm") || tokens.accept(".maxnreg")) {
        tokens.take_integer();
      } else {
        tokens.fail("unknown directive " + std::string(tokens.peek()));
      }
    }
    return needed_.emplace_back(std::move(function));
  }

  void decode_body(const Function& function) {
    Tokens tokens = function.body;
    Targets labels;
    functions_.define(function.name, kernel_.code.size(), tokens);
    tokens.expect("{");
    symbols_.open_scope();
    for (const auto* variables : {&function.results, &function.parameters}) {
      for (const NamedVariable& variable : *variables) {
        symbols_.bind(variable);
      }
    }
    for (int depth = 1; depth > 0;) {
      if (tokens.accept("{")) {
        symbols_.open_scope();
        ++depth;
      } else if (tokens.accept("}")) {
        symbols_.close_scope();
        --depth;
      } else if (tokens.accept(".pragma")) {
        skip_past(tokens, ";");
      } else if (!symbols_.accept_declaration(tokens)) {
        decode_statement(tokens, labels);
      }
    }
    kernel_.code.push_back({.position = tokens.position(), .flow = Flow::Return});
    labels.resolve(kernel_);
  }

  void decode_statement(Tokens& tokens, Targets& labels) {
    Instruction instruction{.position = tokens.position()};
    if (tokens.accept("@")) {
      instruction.runs_when = !tokens.accept("!");
      instruction.guard = symbols_.take_symbol(tokens).value;
    }
    const std::string_view word = tokens.take();
    if (tokens.accept(":")) {
      labels.define(word, kernel_.code.size(), tokens);
      return;
    }
    if (word == "call" || word == "call.uni") {
      decode_call(tokens, instruction);
      return;
    }
    if (word == "bra" || word == "bra.uni") {
      instruction.flow = Flow::Branch;
      labels.use(tokens.take(), kernel_.code.size());
    } else if (word == "ret") {
      instruction.flow = Flow::Return;
    } else if (word == "exit") {
      instruction.flow = Flow::Exit;
    } else if (word == "bar.sync" || word == "barrier.sync") {
      instruction.flow = Flow::Barrier;
      tokens.expect("0");
    } else {
      decode_operation(word, tokens, symbols_, instruction);
    }
    tokens.expect(";");
    kernel_.code.push_back(instruction);
  }

  std::vector<Variable> take_arguments(Tokens& tokens) {
    std::vector<Variable> arguments;
    if (tokens.accept("(")) {
      while (!tokens.accept(")")) {
        const Symbol symbol = symbols_.take_symbol(tokens);
        if (symbol.is_register) {
          tokens.fail("an argument must be a .param variable");
        }
        arguments.push_back({static_cast<uint32_t>(symbol.value), symbol.size});
        tokens.accept(",");
      }
    }
    tokens.accept(",");
    return arguments;
  }

  void decode_call(Tokens& tokens, Instruction call) {
    const std::vector<Variable> results = take_arguments(tokens);
    const std::string_view name = tokens.take();
    tokens.accept(",");
    const std::vector<Variable> arguments = take_arguments(tokens);
    tokens.expect(";");
    call.operation = device_runtime_call(name);
    if (call.operation != nullptr) {
      call.operands[0] = results.at(0).address;
      for (size_t i = 0; i < arguments.size(); ++i) {
        call.operands.at(i + 1) = arguments[i].address;
      }
      kernel_.code.push_back(call);
      return;
    }
    const Function& callee = function_named(name);
    if (results.size() != callee.results.size() || arguments.size() != callee.parameters.size()) {
      tokens.fail("the call does not match the function");
    }
    Instruction copy = call;
    copy.operation = copy_parameter;
    const auto add_copy = [&](Variable to, Variable from) {
      if (to.size != from.size) {
        tokens.fail("an argument or result has the wrong size");
      }
      copy.operands = {to.address, from.address, to.size};
      kernel_.code.push_back(copy);
    };

    for (size_t i = 0; i < arguments.size(); ++i) {
      add_copy(callee.parameters[i].place, arguments[i]);
    }
    call.flow = Flow::Call;
    functions_.use(callee.name, kernel_.code.size());
    kernel_.code.push_back(call);
    for (size_t i = 0; i < results.size(); ++i) {
      add_copy(results[i], callee.results[i].place);
    }
  }

  Kernel& kernel_;
  Symbols symbols_;
  std::unordered_map<std::string_view, Definition> definitions_;
  std::deque<Function> needed_;  // keeps references valid as it grows
  Targets functions_;
};

}  // namespace

std::optional<Kernel> decode_kernel(std::string_view module, std::string_view name) {
  Kernel kernel{.text = std::string(module)};
  if (!Linker(kernel).link(name)) {
    return std::nullopt;
  }
  return kernel;
}

}  // namespace mulbench::ptx
