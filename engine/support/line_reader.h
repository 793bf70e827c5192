// Lines from a stream that may have no line ends, and no end.
#pragma once

#include <cstdio>
#include <string>

namespace mulbench {

// A request to a worker, its reply, or a line for `eval`.
inline constexpr size_t kMaxMessageBytes = 256U << 20U;

// Reads a line without its newline. False at the end of the stream. Throws InputError, naming `what`, once
// the line passes `max_bytes`, a whole number of MB: the next line may never come, so reading cannot go on.
bool read_line(std::FILE* stream, std::string& line, const char* what, size_t max_bytes = kMaxMessageBytes);

}  // namespace mulbench
