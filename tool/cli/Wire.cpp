#include "tool/cli/Wire.h"

#include <nlohmann/json.hpp>

namespace cudalint {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arch, Number, Kind)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, Path, Line, Column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Note, Where, Message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Edit, Path, FileHash, Offset, Length, Text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fix, Title, Safe, Edits, Includes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, Check, Level, Where, Message,
                                   Effect, Archs, Notes, Fixes, MacroLines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelId, Name, Arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelSupport, Id, Where, On)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitResult, State, Reasons, Findings,
                                   UserFiles, ParseErrors, Trace, Kernels)

// CBOR, because paths and source text need not be UTF-8.
std::string encode(const UnitResult &Result) {
  std::string Bytes;
  nlohmann::json::to_cbor(Result, Bytes);
  return Bytes;
}

std::optional<UnitResult> decode(const std::string &Bytes) {
  try {
    return nlohmann::json::from_cbor(Bytes).get<UnitResult>();
  } catch (const nlohmann::json::exception &) {
    return std::nullopt;
  }
}

} // namespace cudalint
