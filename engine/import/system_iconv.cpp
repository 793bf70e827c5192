#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include <iconv.h>

#include "engine/import/system.h"

namespace mulbench {

Conversion convert_to_utf8(std::string_view bytes, const std::string& encoding) {
  // After a slash come iconv's own options, which would drop bytes in silence.
  if (encoding.find('/') != std::string::npos) {
    return {};
  }
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    return {};
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> owner(converter, iconv_close);
  Conversion conversion{.known = true};
  char* input = const_cast<char*>(bytes.data());  // iconv only reads it
  size_t input_left = bytes.size();
  std::array<char, 1U << 14U> chunk{};
  for (bool flushed = false; !flushed;) {
    char* output = chunk.data();
    size_t room = chunk.size();
    flushed = input_left == 0;  // some encodings hold a letter back, in case an accent follows
    const bool stuck =
        iconv(converter, flushed ? nullptr : &input, &input_left, &output, &room) == SIZE_MAX &&
        errno != E2BIG;
    conversion.text.append(chunk.data(), output);
    if (stuck) {
      return conversion;
    }
  }
  conversion.complete = true;
  return conversion;
}

}  // namespace mulbench
