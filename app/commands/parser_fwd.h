#pragma once

namespace CLI {  // NOLINT(readability-identifier-naming): the library's name
class App;
}
