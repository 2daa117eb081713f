#include "tool/passes/LostCode.h"

#include "analysis/device/DeviceCode.h"
#include "support/Text.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudalint {

/// Past this many, a file's errors have one cause.
constexpr size_t MaxLost = 1000;

std::string LostCode::subject() const {
  StringRef Name = firstQuoted(Message);
  if (Name.empty())
    return "this code";
  return (What == ErrorKind::NoOverload ? "this overload of '" : "'") +
         Name.str() + "'";
}

std::vector<LostCode> findLostCode(Pass &P, const Parse &Parsed) {
  std::vector<LostCode> Lost;
  if (none_of(Parsed.Errors.Errors,
              [](auto &Error) { return Error.UserLoc.isValid(); }))
    return Lost;
  StringSet<> GuardedByLibrary;
  StringMap<TargetMask> GuardedByUser;
  for (const ArchRegion &Region : Parsed.Log.Regions)
    for (const std::string &Name : Region.Others)
      if (Region.InUserCode)
        GuardedByUser[Name] |= Region.Differs;
      else
        GuardedByLibrary.insert(Name);

  // Each instantiation repeats the errors of its template.
  std::set<std::pair<clang::SourceLocation, StringRef>> Seen;
  for (const ParseErrors::Error &Error : Parsed.Errors.Errors) {
    if (Error.UserLoc.isInvalid() || Lost.size() == MaxLost ||
        !Seen.emplace(Error.UserLoc, Error.Message).second)
      continue;
    // A polyfill is device code, and a build with -ptx has no host pass.
    if (Error.What == ErrorKind::Collision && !P.file().ForDevice)
      continue;
    LostCode &Entry =
        Lost.emplace_back(LostCode{Error.What, P.draft(Error.UserLoc),
                                   Error.Message, Error.Loc != Error.UserLoc});
    // Clang drops the calls to a template that its error has made invalid.
    Entry.InUnusedTemplate = Error.Template &&
                             !Error.Template->isInvalidDecl() &&
                             !Parsed.UsedTemplates.contains(Error.Template);
    if (P.file().ForDevice)
      P.analysis<DeviceCode>().explain(Entry.Draft, nullptr);
    if (Error.Earlier.isValid())
      Entry.Draft.Notes.push_back(
          P.note(Error.Earlier, "the toolkit defines it here"));
    StringRef Name = firstQuoted(Error.Message);
    Entry.NamesLibraryGuard =
        any_of(cudalint::split(Name, ":<"), [&](const std::string &Word) {
          return GuardedByLibrary.contains(Word);
        });
    if (Error.What == ErrorKind::Undeclared ||
        Error.What == ErrorKind::NoOverload)
      Entry.DeclaredFor = GuardedByUser.lookup(Name);
  }
  return Lost;
}

} // namespace cudalint
