#include "tool/passes/HostDialect.h"

#include "tool/passes/Invocation.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace clang;

namespace cudalint {

/// Clang's other options that begin with -m change the ABI, print, or name
/// files.
static bool choosesInstructions(StringRef Flag) {
  if (auto [Name, Value] = Flag.split('='); !Value.empty())
    return llvm::is_contained({"-march", "-mcpu", "-mcmodel"}, Name) &&
           Value != "help";
  unsigned Missing = 0, Count = 0;
  std::string Word = Flag.str();
  const char *Pointer = Word.c_str();
  return getDriverOptTable()
      .ParseArgs(Pointer, Missing, Count,
                 llvm::opt::Visibility(options::ClangOption))
      .hasArg(options::OPT_m_x86_Features_Group);
}

static bool accepts(const Platform &Machine, std::vector<std::string> Flags) {
  llvm::append_values(Flags, "-x", "c++", "/dev/null");
  auto Invocation = expectedToOptional(runDriver(Machine, std::move(Flags)));
  DiagnosticOptions Options;
  DiagnosticsEngine Quiet(DiagnosticIDs::create(), Options,
                          new IgnoringDiagConsumer);
  return Invocation &&
         IntrusiveRefCntPtr<TargetInfo>(TargetInfo::CreateTargetInfo(
             Quiet, (*Invocation)->getTargetOpts()));
}

std::vector<std::string> usableHostFlags(const Platform &Machine,
                                         ArrayRef<std::string> Flags) {
  std::vector<std::string> Usable;
  for (const std::string &Flag : Flags)
    if (!Flag.starts_with("-m") || choosesInstructions(Flag))
      Usable.push_back(Flag);
  if (Usable.empty() || accepts(Machine, Usable))
    return Usable;
  for (std::string &Flag : std::exchange(Usable, {})) {
    Usable.push_back(std::move(Flag));
    if (!accepts(Machine, Usable))
      Usable.pop_back();
  }
  return Usable;
}

} // namespace cudalint
