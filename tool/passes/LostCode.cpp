#include "analysis/device/DeviceCode.h"
#include "support/Text.h"
#include "tool/passes/Parser.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudalint {

/// Past this many, a file's errors have one cause.
constexpr size_t MaxLost = 1000;

static bool isCalled(const Pass &P, clang::SourceLocation Name) {
  std::optional<clang::Token> Next = clang::Lexer::findNextToken(
      P.sources().getSpellingLoc(Name), P.sources(), P.ast().getLangOpts());
  return Next && Next->is(clang::tok::l_paren);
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
    if (Error.What == ErrorKind::Collision && !P.Summary.Target)
      continue;
    StringRef Name = firstQuoted(Error.Message);
    LostCode &Entry = Lost.emplace_back(
        LostCode{Error.What, P.site(Error.UserLoc), Error.Message, Name.str(),
                 Error.Loc != Error.UserLoc, isCalled(P, Error.UserLoc)});
    // Clang drops the calls to a template that its error has made invalid.
    Entry.InUnusedTemplate = Error.Template &&
                             !Error.Template->isInvalidDecl() &&
                             !Parsed.UsedTemplates.contains(Error.Template);
    if (P.Summary.Target)
      Entry.At.Notes =
          P.analysis<DeviceCode>().explain(Entry.At.Where, nullptr);
    if (Error.Earlier.isValid())
      Entry.At.Notes.push_back(
          P.note(Error.Earlier, "the toolkit defines it here"));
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
