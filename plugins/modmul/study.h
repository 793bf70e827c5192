// Modular multipliers for elliptic curves in RTL, after Choe and Shin (2020).
#pragma once

#include "engine/plugin/targets.h"

namespace mulbench::modmul {

class ModmulStudy : public plugin::TabledStudy {
 public:
  ModmulStudy();
};

std::unique_ptr<plugin::Target> rtl_target();

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::modmul
