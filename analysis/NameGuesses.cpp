#include "analysis/NameGuesses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudalint::guess {

/// In any case.
static bool containsAny(StringRef Name,
                        std::initializer_list<StringRef> Words) {
  return any_of(
      Words, [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

std::string foldName(StringRef Name) {
  std::string Folded = Name.lower();
  std::erase(Folded, '_');
  return Folded;
}

std::string wrappedName(StringRef Name) {
  std::string Folded = foldName(Name);
  StringRef Bare = Folded;
  for (StringRef Ending : {"ptr", "fn", "func", "function", "proc", "sym",
                           "wrapper", "impl", "checked", "p", "f"})
    if (Bare.consume_back(Ending))
      break;
  StringRef Unnumbered = Bare.rtrim("0123456789");
  if (Unnumbered.size() != Bare.size())
    Unnumbered.consume_back("v");
  return Unnumbered.str();
}

bool forwardsCall(StringRef Method) {
  return Method.starts_with_insensitive("call") ||
         Method.starts_with_insensitive("invoke");
}

bool isToolkitFunction(StringRef Name, bool IsInLibrary) {
  for (StringRef Prefix : {"cuda", "cu", "nvrtc", "nvJitLink"})
    if (Name.size() > Prefix.size() && Name.starts_with(Prefix) &&
        isUpper(Name[Prefix.size()]))
      // A project's nvrtcPrintLog is not the toolkit's.
      return IsInLibrary || !Name.contains_insensitive("log") ||
             Name.ends_with("Size") || Name.ends_with("InfoLog");
  return false;
}

bool printsArguments(StringRef Name) { return Name.contains("printf"); }

bool isVectorClass(StringRef Name) { return Name.starts_with("SmallVector"); }

bool turnsDown(StringRef Text) {
  return containsAny(Text, {"trap", "brkpt", "assert", "abort", "throw",
                            "terminate", "unreachable", "support",
                            "implemented", "error", "fail", "exit", "printf"});
}

bool namesCapability(StringRef Name) {
  static const Regex Pattern(
      "^(binary|ptx)version$|capability|computecap|smver|smarch|"
      "(cuda|gpu|device)arch|^(is|has|supports?).*(cc|sm)[0-9]{2}|"
      "^(get|is|has|check|supports?)?(sm|cc|arch)[0-9x]*$|"
      "^(is|has|supports?)(sm[0-9]|volta|turing|ampere|ada$|hopper|blackwell)");
  // The match is slow, and templates repeat their names thousands of times.
  thread_local StringMap<bool> Verdicts;
  auto [Verdict, IsNew] = Verdicts.try_emplace(Name);
  if (IsNew)
    Verdict->second = Pattern.match(foldName(Name));
  return Verdict->second;
}

bool namesVersionPart(StringRef Name) {
  return is_contained({"major", "minor"}, Name.trim('_').lower());
}

bool validates(StringRef Name) {
  return containsAny(Name, {"check", "support", "valid", "require", "assert",
                            "ensure", "verify"});
}

bool namesBinaryImage(StringRef Name) {
  return !namesPtx(Name) &&
         containsAny(Name, {"cubin", "fatbin", "fat_bin", "sass"});
}

bool namesPtx(StringRef Name) { return Name.contains_insensitive("ptx"); }

static bool namesImageKind(StringRef Text) {
  return namesPtx(Text) || namesBinaryImage(Text) || Text.contains("ELF") ||
         Text.contains(".version");
}

bool isImagePredicate(StringRef Name) {
  return Name.starts_with_insensitive("is") && namesImageKind(Name);
}

bool comparesWithImageKind(StringRef Name, bool IsComparison, StringRef Text) {
  return (IsComparison ||
          is_contained({"find", "rfind", "compare", "contains"}, Name) ||
          Name.ends_with("cmp") || Name.ends_with("strstr") ||
          Name.ends_with_insensitive("with")) &&
         namesImageKind(Text);
}

bool searchesText(StringRef Name) {
  return Name.ends_with_insensitive("with") ||
         containsAny(Name,
                     {"find", "cmp", "strstr", "memmem", "compare", "contains",
                      "equal", "search", "match", "replace", "erase"});
}

bool namesCudaVersion(StringRef Text) {
  return (Text.contains("VERSION") || Text.contains("_VER_")) &&
         (Text.contains("CUDA") || Text.contains("NVRTC") ||
          Text.contains("PTX"));
}

bool namesLibraryVersion(StringRef Macro) {
  return containsAny(Macro, {"VERSION", "_VER_", "_MAJOR"}) &&
         !isIncludeGuard(Macro) &&
         (Macro.starts_with("CU") ||
          containsAny(Macro, {"CUDA", "NCCL", "NPP", "NVRTC", "TORCH"}));
}

bool isIncludeGuard(StringRef Macro) {
  Macro = Macro.rtrim('_');
  return Macro.ends_with_insensitive("_H") || Macro.ends_with("_HPP") ||
         Macro.ends_with("_CUH");
}

bool hasToolkitPrefix(StringRef Name) {
  return Name.starts_with_insensitive("cu") ||
         Name.ltrim('_').starts_with_insensitive("nv") ||
         Name.starts_with("PFN_") || Name.starts_with("THRUST_");
}

bool isTellingField(StringRef Class, StringRef Member) {
  return Class.starts_with("cuda") && Class != "cuda" && Member.size() > 8 &&
         Member != Member.lower();
}

bool mayBeBuildMacro(StringRef Name) {
  return !Name.empty() && Name == Name.upper();
}

bool asksForCudaVersion(StringRef Name) {
  return Name.contains_insensitive("version") &&
         containsAny(foldName(Name),
                     {"drivergetversion", "runtimegetversion", "nvrtcversion",
                      "driverversion", "cudaversion"});
}

bool usesAtomicsOrVotes(StringRef Code) {
  return Code.contains_insensitive("atomic") || Code.contains("__any") ||
         Code.contains("__all");
}

bool isCudaSwitch(StringRef Macro) {
  SmallVector<StringRef> Words(split(Macro, '_'));
  if (Words.size() < 2 || Words[0].empty() || any_of(Words, [](StringRef Word) {
        return is_contained({"NO", "NOT", "DONT", "NEVER", "DISABLE", "SKIP"},
                            Word);
      }))
    return false;
  auto Pair = [](StringRef Verb, StringRef Noun) {
    return is_contained({"USE", "WITH", "HAVE", "HAS", "ENABLE", "ENABLED",
                         "FOUND", "GOOGLE"},
                        Verb) &&
           is_contained({"CUDA", "GPU", "NVRTC"}, Noun);
  };
  StringRef Last = Words.pop_back_val();
  return Pair(Words.back(), Last) || Pair(Last, Words.back());
}

bool isHostDeviceMacro(StringRef Macro) {
  return Macro.ends_with("HOST_DEVICE");
}

bool isDeviceSpecifier(StringRef Macro) {
  return Macro.ends_with("_DEVICE") || Macro.ends_with("_GLOBAL") ||
         Macro.ends_with("_DEVICE_INLINE") || Macro.ends_with("_DEVICE_FUNC") ||
         (Macro.starts_with("KOKKOS_") && Macro.ends_with("_FUNCTION"));
}

} // namespace cudalint::guess
