#include "tool/project/NvccCommand.h"

#include "tool/project/ExpandedCommand.h"
#include "toolkit/NvccTargets.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {
namespace {

using FlagVector = ExpandedCommand::FlagVector;

constexpr const char *PerThreadStream =
    "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1";

const NvccFlag *lastOf(const FlagVector &Flags, NvccFlag::Kind Is) {
  auto Found =
      std::ranges::find(Flags.rbegin(), Flags.rend(), Is, &NvccFlag::Is);
  return Found == Flags.rend() ? nullptr : &*Found;
}

/// Notes what nvcc and the host's compilers have in common.
void noteHostFlag(const NvccFlag &Flag, CompileFlags &Into) {
  switch (Flag.Is) {
  case NvccFlag::Include:
    return Into.IncludeDirs.push_back({Flag.Value, IncludeDir::Angled});
  case NvccFlag::QuoteInclude:
    return Into.IncludeDirs.push_back({Flag.Value, IncludeDir::Quoted});
  case NvccFlag::LibraryInclude:
    return Into.IncludeDirs.push_back({Flag.Value, IncludeDir::Library});
  case NvccFlag::ForcedInclude:
    return Into.ForcedIncludes.push_back(Flag.Value);
  case NvccFlag::Define:
  case NvccFlag::Undefine:
    return Into.Macros.push_back(Flag.spelling());
  case NvccFlag::HostDialect:
    return Into.HostFlags.push_back(Flag.Written[0]);
  default:
    return;
  }
}

void noteDeviceFlag(const NvccFlag &Flag, CompileFlags &Into) {
  Into.RelaxedConstexpr |= Flag.Is == NvccFlag::RelaxedConstexpr;
  Into.ExtendedLambda |= Flag.Is == NvccFlag::ExtendedLambda;
  Into.DeviceDebug |= Flag.Is == NvccFlag::DeviceDebug;
  Into.DeviceOnly |= Flag.Is == NvccFlag::DeviceOutput;
  Into.DefaultDevice |=
      is_contained({"-default-device", "--device-as-default-execution-space"},
                   Flag.Written[0]);
  switch (Flag.Is) {
  case NvccFlag::RelocatableDeviceCode:
    Into.RelocatableDeviceCode =
        Flag.Value != "false" && Flag.Written[0] != "-fno-gpu-rdc";
    return;
  case NvccFlag::DefaultStream:
    std::erase(Into.Macros, PerThreadStream);
    if (Flag.Value == "per-thread")
      Into.Macros.emplace_back(PerThreadStream);
    return;
  case NvccFlag::WholeProgram:
    Into.Macros.emplace_back("-D__CUDACC_EWP__");
    Into.LinksLater = true;
    return;
  case NvccFlag::DeviceOutput:
    Into.LinksLater |= !Flag.Written[0].ends_with("bin");
    return;
  case NvccFlag::StaticStubs:
    Into.SharesStubs = Flag.Value == "false";
    return;
  case NvccFlag::CodeGeneration:
  case NvccFlag::PtxasOptions:
    return Into.CodeGeneration.push_back(Flag.spelling());
  case NvccFlag::Language:
    if (Flag.Value.starts_with("cu"))
      Into.Lang = Language::Cuda;
    else if (Flag.Value.starts_with("c++"))
      Into.Lang = Language::Cxx;
    else if (Flag.Value == "c" || Flag.Value == "c-header")
      Into.Lang = Language::C;
    return;
  default:
    return;
  }
}

void noteTargets(const FlagVector &Flags, const Toolkit &Kit,
                 CompileFlags &Into) {
  NvccTargets Stated = targetsOf(Flags, Kit);
  if (Stated.OfArch) {
    Into.Targets = without(Into.Targets, Into.OfLastArch);
    Into.CommandArchs = without(Into.CommandArchs, Into.OfLastArch);
    Into.OfLastArch = without(*Stated.OfArch, Into.Targets);
    Into.CommandArchs.merge(
        lastOf(Flags, NvccFlag::Architecture)->namedArchs());
  }
  Into.OfLastArch = without(Into.OfLastArch, Stated.Listed);
  Into.Targets.merge(Stated.all());
  Into.CommandArchs.merge(Stated.Listed);
  for (const NvccFlag &Flag : Flags)
    if (Flag.Is == NvccFlag::Code || Flag.Is == NvccFlag::GenerateCode)
      Into.CommandArchs.merge(Flag.namedArchs());
}

/// Takes NvccFlagsMacro out of \p Flags and notes what it holds, if it is
/// there.
bool noteExported(FlagVector &Flags, CompileFlags &Into) {
  std::string Start = (NvccFlagsMacro + "=").str();
  auto Macro = find_if(Flags, [&](const NvccFlag &Flag) {
    return Flag.Is == NvccFlag::Define && Flag.Value.starts_with(Start);
  });
  if (Macro == Flags.end())
    return false;
  FlagVector Held =
      readNvccFlags(splitCommandLine(Macro->Value.substr(Start.size())));
  Flags.erase(Macro);
  // Clang is given -fgpu-rdc in any case.
  std::erase_if(Flags, [](const NvccFlag &Flag) {
    return Flag.Is == NvccFlag::RelocatableDeviceCode;
  });
  for (const NvccFlag &Flag : Held) {
    noteDeviceFlag(Flag, Into);
    // It has an -arch for each target, and a -code for each named architecture.
    (Flag.Is == NvccFlag::Architecture ? Into.Targets : Into.CommandArchs)
        .merge(Flag.namedArchs());
  }
  return true;
}

void note(const ExpandedCommand &Command, bool IsNvcc, const Toolkit &Kit,
          CompileFlags &Into) {
  set_union(Into.ResponseFiles, Command.ResponseFiles);
  const auto &Own = Command.Own;
  // nvcc passes its own level last, but for level 0.
  const NvccFlag *Level = lastOf(Own, NvccFlag::HostOptimize);
  if (Level)
    std::erase_if(Into.HostFlags,
                  [](StringRef Flag) { return Flag.starts_with("-O"); });
  if (!Level || (IsNvcc && Level->Value == "0"))
    Level = lastOf(Command.Host, NvccFlag::HostOptimize);
  if (Level)
    Into.HostFlags.push_back(Level->spelling());
  if (lastOf(Own, NvccFlag::NoExceptions))
    Into.HostFlags.emplace_back("-fno-exceptions");
  for (const FlagVector *Part : {&Command.Host, &Own, &Command.Late})
    for (const NvccFlag &Flag : *Part)
      noteHostFlag(Flag, Into);
  for (const FlagVector *Part : {&Own, &Command.Host})
    if (const NvccFlag *Standard = lastOf(*Part, NvccFlag::Standard))
      Into.Standard = Standard->Value;

  for (const NvccFlag &Flag : Own)
    noteDeviceFlag(Flag, Into);
  // To GCC, -lto names a library.
  Into.RelocatableDeviceCode |=
      IsNvcc && lastOf(Own, NvccFlag::LinkTimeOptimize);
  Into.DeviceDebug &= !lastOf(Own, NvccFlag::DeviceOptimize);
  noteTargets(Own, Kit, Into);
}

} // namespace

Error addNvccFlags(ArrayRef<FlagList> Lists, bool WithVariables,
                   CompileFlags &Flags, const Toolkit &Kit,
                   const FileSystem &Files) {
  return attempt([&] {
           ExpandedCommand Command(Files);
           // A command of nvcc's has had both, but the second must stay last.
           if (WithVariables && !Flags.RunsNvcc)
             Command.add(readNvccVariable(PrependVariable), "",
                         /*SplitsLists=*/true);
           for (const auto &[Words, Directory] : Lists)
             Command.add(readNvccFlags(Words), Directory, /*SplitsLists=*/true);
           if (WithVariables &&
               !(Flags.RunsNvcc && all_of(Lists, [](const FlagList &List) {
                   return List.Words.empty();
                 })))
             Command.add(readNvccVariable(AppendVariable), "",
                         /*SplitsLists=*/true);
           noteExported(Command.Own, Flags);
           note(Command, /*IsNvcc=*/true, Kit, Flags);
           return true;
         })
      .takeError();
}

Expected<CompileFlags> parseCommand(ArrayRef<std::string> Words,
                                    StringRef Directory, const Toolkit &Kit,
                                    const FileSystem &Files) {
  // The compiler may stand behind a launcher such as ccache.
  StringRef Nvcc;
  for (StringRef Word :
       Words.take_while([](StringRef Word) { return !Word.starts_with("-"); }))
    if (StringRef Name = sys::path::filename(Word); Name.contains("nvcc"))
      Nvcc = Name;
  return attempt([&] {
    ExpandedCommand Command(Files);
    FlagVector Given = Command.open(readNvccFlags(Words), Directory);
    // Kokkos builds C++ files as CUDA: with a wrapper for a compiler, or with a
    // launcher that swaps the compiler and that the database does not show.
    bool IsWrapped = Nvcc.empty()
                         ? any_of(Given, std::mem_fn(&NvccFlag::isNvccOnly))
                         : Nvcc.contains("wrapper");
    CompileFlags Flags{.Known = true, .RunsNvcc = IsWrapped || !Nvcc.empty()};
    if (IsWrapped && none_of(Given, [](const NvccFlag &Flag) {
          return Flag.Is == NvccFlag::Other && Flag.Written[0].ends_with(".c");
        }))
      Flags.Lang = Language::Cuda;
    if (Flags.RunsNvcc)
      Command.add(readNvccVariable(PrependVariable), Directory,
                  /*SplitsLists=*/true);
    Command.add(Given, Directory, Flags.RunsNvcc && !IsWrapped);
    if (Flags.RunsNvcc)
      Command.add(readNvccVariable(AppendVariable), Directory,
                  /*SplitsLists=*/true);
    // Clang, as a CUDA compiler, has both at all times.
    if (!noteExported(Command.Own, Flags) && !Flags.RunsNvcc)
      Flags.RelaxedConstexpr = Flags.ExtendedLambda = true;
    note(Command, Flags.RunsNvcc, Kit, Flags);
    return Flags;
  });
}

std::vector<std::string> nvccSwitchesOf(const CompileFlags &Flags) {
  std::vector<std::string> Words;
  for (auto [Word, Set] :
       {std::pair("--expt-relaxed-constexpr", Flags.RelaxedConstexpr),
        {"--extended-lambda", Flags.ExtendedLambda},
        {"-rdc=true", Flags.RelocatableDeviceCode},
        {"-G", Flags.DeviceDebug},
        {"-default-device", Flags.DefaultDevice},
        {"-static-global-template-stub=false", Flags.SharesStubs},
        {"-ewp", Flags.LinksLater && !Flags.DeviceOnly},
        {Flags.LinksLater ? "-ptx" : "-cubin", Flags.DeviceOnly}})
    if (Set)
      Words.emplace_back(Word);
  return Words;
}

} // namespace cudalint
