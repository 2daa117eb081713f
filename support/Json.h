// Parses JSON that a user wrote, or damaged.
#pragma once

#include "support/Refusal.h"

#include <nlohmann/json.hpp>

namespace cudalint {

/// The message of \p Error, without the tag that nlohmann/json puts before it.
inline std::string causeOf(const std::exception &Error) {
  std::string Cause = Error.what();
  return Cause.starts_with('[') ? Cause.substr(Cause.find("] ") + 2) : Cause;
}

/// Refuses what is malformed, or so deep that copying it would overflow the
/// stack.
template <class Json> Json parseJson(const std::string &Text) try {
  constexpr int MaxDepth = 32;
  return Json::parse(Text, [](int Depth, auto, auto &) {
    if (Depth > MaxDepth)
      throw Refusal("nested more than " + std::to_string(MaxDepth) + " deep");
    return true;
  });
} catch (const nlohmann::json::exception &Error) {
  // It quotes the last token, however long.
  throw Refusal(causeOf(Error).substr(0, 200));
}

} // namespace cudalint
