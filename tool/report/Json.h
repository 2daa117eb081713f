// What the JSON formats share.
#pragma once

#include "support/Json.h"
#include "tool/source/FileSystem.h"

namespace cudalint {

using Json = nlohmann::ordered_json;

/// What \p Read makes of a version 1 file. Whatever is wrong with that becomes
/// an error that names it as a \p Kind.
template <class T>
llvm::Expected<T> readVersionedJson(llvm::StringRef Path, llvm::StringRef Kind,
                                    llvm::function_ref<T(const Json &)> Read) {
  llvm::Expected<std::string> Text = FileSystem().textOf(Path);
  if (!Text)
    return Text.takeError();
  auto Malformed = [&](const llvm::Twine &Cause) {
    return failure("cannot use the " + Kind + " '" + Path + "': " + Cause);
  };
  try {
    Json Document = parseJson<Json>(toUtf8(*Text));
    if (Document.at("version") != 1)
      return Malformed("this cudalint reads version 1 only; upgrade it");
    return Read(Document);
  } catch (const std::exception &Error) {
    return Malformed(causeOf(Error));
  }
}

} // namespace cudalint
