// On Windows a lock belongs to the handle that took it. SQLite's are therefore safe, and there is none to
// keep.
#include "engine/store/lock_keeper.h"

namespace mulbench {

LockKeeper::LockKeeper(const std::filesystem::path& /*database*/) {}

LockKeeper::~LockKeeper() = default;

void LockKeeper::unlock() const {}

}  // namespace mulbench
