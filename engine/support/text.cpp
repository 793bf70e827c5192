#include "engine/support/text.h"

#include <algorithm>

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "engine/errors.h"

namespace mulbench {
namespace {

void mark_unreadable(const void* /*context*/, UConverterToUnicodeArgs* arguments, const char* /*bytes*/,
                     int32_t /*length*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason <= UCNV_IRREGULAR) {
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, u"\uffff", 1, 0, status);
  }
}

}  // namespace

std::string decoded(std::string_view bytes, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<int32_t>(bytes.size());  // no file that we read is over 1 GB
  int32_t mark = 0;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it takes the size
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
  // People mean Microsoft's Korean code page by cp949, and ICU means IBM's.
  const char* named = ucnv_compareNames(encoding.c_str(), "cp949") == 0 ? "windows-949" : encoding.c_str();
  const icu::LocalUConverterPointer converter(ucnv_open(marked != nullptr ? marked : named, &status));
  ucnv_setToUCallBack(converter.getAlias(), mark_unreadable, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) {
    throw UsageError(
        fmt::format("unknown encoding '{:.80}'. Give one such as windows-1252, cp949 or utf-16le", encoding));
  }
  std::string text;
  return icu::UnicodeString(bytes.data() + mark, size - mark, converter.getAlias(), status)
      .toUTF8String(text);
}

std::string wrong_encoding(const std::string& encoding) {
  return fmt::format(
      "the text is not {}. Save it as UTF-8, or name its encoding with --encoding, such as windows-1252, "
      "cp949 or utf-16le",
      encoding);
}

std::string composed(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  return icu::Normalizer2::getNFCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(text), status)
      .toUTF8String(result);
}

Letter first_letter(std::string_view text) {
  int32_t length = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): in ICU's macro
  U8_NEXT(text.data(), length, static_cast<int32_t>(std::min<size_t>(text.size(), U8_MAX_LENGTH)), code);
  return {text.substr(0, length), code < 0 ? U'\ufffd' : static_cast<char32_t>(code), code >= 0};
}

}  // namespace mulbench
