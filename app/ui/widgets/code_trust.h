// Asks before code that came with an imported run is built.
#pragma once

#include <functional>
#include <vector>

#include "engine/user_code.h"

class QWidget;

namespace mulbench::ui {

// Calls `proceed` with the code marked as trusted: at once if none of it needs that, and otherwise only after
// a yes.
void with_trust(QWidget* parent, std::vector<UserCode> code,
                const std::function<void(std::vector<UserCode>)>& proceed);

}  // namespace mulbench::ui
