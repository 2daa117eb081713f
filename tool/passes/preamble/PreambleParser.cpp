#include "tool/passes/preamble/PreambleParser.h"

#include "support/Signals.h"
#include "tool/passes/Invocation.h"
#include "tool/passes/cache/Fields.h"
#include "tool/passes/preamble/Preamble.h"

using namespace llvm;

namespace cudalint {
namespace {

/// All that libraries see of a file's flags.
std::string keyOfFlags(const LintContext &Run, const Unit &File,
                       const ArchSet &Archs) {
  std::vector<IncludeDir> Libraries = File.Flags.IncludeDirs;
  std::erase_if(Libraries, [](const IncludeDir &Folder) {
    return Folder.Search != IncludeDir::Library;
  });
  return Run.Shared.Entries.key(
      "flags", Run.Shared.MachineKey, File.standard(),
      cudaMacros(Run.Machine, File, Archs), File.Compiler.Prelude,
      File.Flags.Macros, File.Flags.HostFlags, File.KeepsLibraryTemplates,
      Libraries, unite(Run.Machine.Kit.archs(), Archs), Run.Options.Limits);
}

/// With the number of library headers that the file named when it last fit.
using KnownPlan = std::pair<PreamblePlan, size_t>;

struct Attempt {
  enum { Misfit, Doubtful, Done } Outcome = Misfit;
  /// For a misfit, what the parse suggests in its place.
  std::optional<PreamblePlan> Better;
  size_t Headers = 0;
};

/// A PassParser.
struct PreambleParser {
  Cache &Shared;
  const std::string Path, FlagsKey;
  std::vector<std::string> &Trace;
  std::optional<PreamblePlan> LastPlan;
  std::shared_ptr<const Preamble> Current;
  /// The layers that are in memory, and those that were checked for shadows.
  std::map<std::string, std::weak_ptr<const Preamble>> Loaded;
  std::map<uint64_t, bool> Shadowed;
  /// The messages of errors that a plain parse has too.
  std::set<std::string> Confirmed;

  Error operator()(const ParseRequest &Request,
                   function_ref<void(Parse &)> Inspect) {
    std::string Key = Shared.Entries.key(
        "plan", FlagsKey, Path, Request.Target, Request.Libraries,
        Request.Posing ? Request.Posing->Release : Version());
    std::optional<KnownPlan> Known = Shared.Entries.get<KnownPlan>(Key);
    Attempt Last;
    auto Try = [&](PreamblePlan Steps) {
      Last = attempt(Request, Steps, Inspect);
      LastPlan = std::move(Steps);
    };
    // Another pass's plan is a guess, and a wrong one must not cost a preamble.
    if (Known)
      Try(Known->first);
    else if (LastPlan && obtain(Request, *LastPlan, /*MayBuild=*/false))
      Try(*LastPlan);
    bool Outgrown = Known && Last.Outcome != Attempt::Misfit &&
                    Last.Headers > Known->second;
    if (Last.Outcome == Attempt::Misfit)
      Try(propose(Request));
    // Only a parse shows that a header needs the user's declarations, or a
    // guard.
    if (Last.Outcome == Attempt::Misfit && Last.Better)
      Try(*Last.Better);
    if (Last.Outcome == Attempt::Misfit)
      Try({});

    // The next run lifts the new headers too.
    KnownPlan Next{Outgrown ? propose(Request) : *LastPlan, Last.Headers};
    if (Next != Known)
      Shared.Entries.put(Key, Next);
    if (Last.Outcome == Attempt::Done)
      return Error::success();
    Trace.emplace_back("  again, with no preamble");
    return parse(Request, [&](Parse &Parsed) {
      for (const ParseErrors::Error &Error : Parsed.Errors.Errors)
        Confirmed.insert(Error.Message);
      Inspect(Parsed);
    });
  }

  PreamblePlan propose(ParseRequest Request) {
    Request.Base = obtain(Request, {});
    return Request.Base ? proposePlan(Request) : PreamblePlan();
  }

  Attempt attempt(ParseRequest Request, const PreamblePlan &Steps,
                  function_ref<void(Parse &)> Inspect) {
    Attempt Result;
    Request.Base = obtain(Request, Steps);
    if (!Request.Base)
      return Result;
    consumeError(parse(Request, [&](Parse &Parsed) {
      Result.Headers = Parsed.Own->Headers.size();
      unsigned Limit = Steps.size();
      // A header that is read twice may define things twice.
      if (any_of(Parsed.Errors.Errors,
                 [](auto &Error) { return Error.UserLoc.isInvalid(); }))
        Limit = std::min(Limit, Parsed.Own->FirstParsed - 1);
      if (PreamblePlan Fitting =
              planPreamble(*Parsed.Own, Request.Base->Notes.Trace, Limit);
          Fitting != Steps) {
        Result.Better = std::move(Fitting);
      } else if (!Request.Posing && isDoubtful(Parsed)) {
        Result.Outcome = Attempt::Doubtful;
      } else {
        Result.Outcome = Attempt::Done;
        for (const Preamble *Layer : Request.Base->layers())
          Request.Read.Shared.insert(Layer->Notes.InputsKey);
        Inspect(Parsed);
      }
    }));
    return Result;
  }

  /// Whether an error may come from declarations that are seen too early.
  bool isDoubtful(const Parse &Parsed) const {
    return any_of(Parsed.Errors.Errors, [&](const ParseErrors::Error &Error) {
      if (Error.What == ErrorKind::Collision)
        return true;
      // A missing header makes errors of every kind.
      return Error.UserLoc.isValid() && Parsed.Included.Missing.empty() &&
             is_contained({ErrorKind::Ambiguous, ErrorKind::Other},
                          Error.What) &&
             !Confirmed.contains(Error.Message);
    });
  }

  /// Null if it is of no use to this file, or would have to be built and may
  /// not.
  const Preamble *obtain(const ParseRequest &Request,
                         ArrayRef<PreambleStep> Steps, bool MayBuild = true) {
    std::shared_ptr<const Preamble> Top = layer(Request, nullptr, {}, 0, true);
    for (size_t First = 0, End = 1;
         End <= Steps.size() && Top && Top->Notes.Usable; ++End)
      if (End == Steps.size() || Steps[End - 1].EndsLayer)
        Top = layer(Request, Top, Steps.take_front(End),
                    std::exchange(First, End), MayBuild);
    if (!Top)
      return nullptr;
    Current = Top;
    if (!Top->Notes.Usable)
      return nullptr;
    auto [Verdict, IsNew] = Shadowed.try_emplace(Top->Notes.TreeHash);
    if (IsNew)
      Verdict->second = isShadowed(*Top, Request);
    return Verdict->second ? nullptr : Top.get();
  }

  std::shared_ptr<const Preamble> layer(const ParseRequest &Request,
                                        std::shared_ptr<const Preamble> Below,
                                        ArrayRef<PreambleStep> Steps,
                                        size_t First, bool MayBuild) {
    std::string Key = Shared.Entries.key(
        "preamble", FlagsKey, Request.Libraries,
        Below ? Below->Notes.TreeHash : 0, sourceOf(Steps, First));
    if (auto InMemory = Loaded[Key].lock())
      return InMemory;
    std::optional<Preamble> Found;
    Shared.Entries.takeTurn(Key, [&] {
      Found = load(Key);
      if (Found || !MayBuild)
        return;
      std::string Line = "  precompiling";
      for (const PreambleStep &Next : Steps.drop_front(First))
        Line += " <" + Next.Header + ">";
      Trace.push_back(Below ? Line : Line + " nvcc's own headers");
      // An edit ends this run, but the next one needs the same layer.
      std::optional<DeferInterrupts> Finishing;
      if (Request.Run.Client)
        Finishing.emplace();
      Inputs Read;
      Found = buildLayer({Request.HostSettings, Request.Run, Request.File,
                          Request.Space, Request.Libraries, Request.Libraries,
                          Read, Below.get()},
                         Steps, First);
      Found->Notes.InputsKey = Shared.Checker.share(Read);
      Shared.Entries.write(
          Key, {Found->Tree, encode(Found->Notes, Found->Tree.size())});
    });
    if (!Found)
      return nullptr;
    Found->Below = std::move(Below);
    auto Kept = std::make_shared<const Preamble>(std::move(*Found));
    Loaded[Key] = Kept;
    return Kept;
  }

  // An entry is the tree, which must be aligned, then the notes and their
  // offset.
  std::optional<Preamble> load(const std::string &Key) {
    std::optional<Store::Entry> Stored = Shared.Entries.read(Key);
    if (!Stored)
      return std::nullopt;
    StringRef Bytes = Stored->Bytes.drop_back(sizeof(size_t));
    size_t TreeSize = *decode<size_t>(Stored->Bytes.substr(Bytes.size()));
    auto Notes = decode<PreambleNotes>(Bytes.substr(TreeSize));
    if (!Notes || !Shared.Checker.unchanged(Notes->InputsKey))
      return std::nullopt;
    return Preamble{std::move(*Notes), Bytes.take_front(TreeSize),
                    std::move(Stored->Owner)};
  }
};

} // namespace

PassParser makePreambleParser(const LintContext &Run, const Unit &File,
                              const ArchSet &Archs,
                              std::vector<std::string> &Trace) {
  return PreambleParser{Run.Shared, File.OpenedAs, keyOfFlags(Run, File, Archs),
                        Trace};
}

} // namespace cudalint
