#include "tool/passes/preamble/PreambleParser.h"

#include "tool/passes/cache/Fields.h"

using namespace llvm;

namespace cudalint {

PreambleParser::PreambleParser(Cache &Shared, const Unit &File,
                               const ArchSet &Archs, const ParseLimits &Limits,
                               std::vector<std::string> &Trace)
    : Shared(Shared), Path(File.Path),
      FlagsKey(Shared.Entries.key("flags", Shared.MachineKey, File.Flags, Archs,
                                  Limits)),
      Trace(Trace) {}

Error PreambleParser::parse(const ParseRequest &Request,
                            function_ref<void(Parse &)> Inspect) {
  std::string Key = Shared.Entries.key("plan", FlagsKey, Path, Request.Target,
                                       Request.Libraries);
  std::optional<KnownPlan> Known = Shared.Entries.get<KnownPlan>(Key);
  Attempt Last;
  auto Try = [&](Plan Steps) {
    Last = attempt(Request, Steps, Inspect);
    LastPlan = std::move(Steps);
  };
  if (Known || LastPlan)
    Try(Known ? Known->first : *LastPlan);
  bool Outgrown =
      Known && Last.Outcome != Attempt::Misfit && Last.Headers > Known->second;
  if (Last.Outcome == Attempt::Misfit)
    Try(proposePlan(Request));
  // Only a parse shows that a library needs the user's declarations.
  if (Last.Outcome == Attempt::Misfit && Last.Better)
    Try(*Last.Better);
  if (Last.Outcome == Attempt::Misfit)
    Try({});

  // The next run lifts the new headers too.
  KnownPlan Next{Outgrown ? proposePlan(Request) : *LastPlan, Last.Headers};
  if (Next != Known)
    Shared.Entries.put(Key, Next);
  if (Last.Outcome == Attempt::Done)
    return Error::success();
  Trace.emplace_back("  again, with no preamble");
  return cudalint::parse(Request, [&](Parse &Parsed) {
    for (const ParseErrors::Error &Error : Parsed.Errors.Errors)
      Confirmed.insert(Error.Message);
    Inspect(Parsed);
  });
}

PreambleParser::Attempt
PreambleParser::attempt(ParseRequest Request, const Plan &Steps,
                        function_ref<void(Parse &)> Inspect) {
  Attempt Result;
  const Preamble &Base = obtain(Request, Steps);
  if (!Base.Notes.Usable)
    return Result;
  Request.Base = &Base;
  consumeError(cudalint::parse(Request, [&](Parse &Parsed) {
    Result.Headers = Parsed.Own->Headers.size();
    if (Plan Fitting =
            planPreamble(*Parsed.Own, Base.Notes.Trace, Steps.size());
        Fitting != Steps) {
      Result.Better = std::move(Fitting);
    } else if (isDoubtful(Parsed)) {
      Result.Outcome = Attempt::Doubtful;
    } else {
      Result.Outcome = Attempt::Done;
      Request.Read.Shared.insert(Base.Notes.InputsKey);
      Inspect(Parsed);
    }
  }));
  return Result;
}

/// Whether an error may come from declarations that are seen too early.
bool PreambleParser::isDoubtful(const Parse &Parsed) const {
  return any_of(Parsed.Errors.Errors, [&](const ParseErrors::Error &Error) {
    // A missing header makes errors of every kind.
    bool Suspect =
        Error.What == ErrorKind::Collision ||
        (Parsed.Included.Missing.empty() &&
         is_contained({ErrorKind::Ambiguous, ErrorKind::Other}, Error.What));
    return Suspect && Error.UserLoc.isValid() &&
           (Error.What == ErrorKind::Collision ||
            !Confirmed.contains(Error.Message));
  });
}

const Preamble &PreambleParser::obtain(const ParseRequest &Request,
                                       const Plan &Steps) {
  std::string Key =
      Shared.Entries.key("preamble", FlagsKey, Request.Libraries, Steps);
  if (std::exchange(CurrentKey, Key) == Key)
    return *Current;
  Current.reset();
  Shared.Entries.takeTurn(Key, [&] {
    Current = load(Key);
    if (!Current)
      Current = build(Request, Steps, Key);
  });
  return *Current;
}

// An entry is the tree, which must be aligned, then the notes and their offset.
std::optional<Preamble> PreambleParser::load(const std::string &Key) {
  std::optional<Store::Entry> Stored = Shared.Entries.read(Key);
  if (!Stored)
    return std::nullopt;
  StringRef Bytes = Stored->Bytes.drop_back(sizeof(size_t));
  size_t TreeSize = *decode<size_t>(Stored->Bytes.substr(Bytes.size()));
  auto Notes = decode<PreambleNotes>(Bytes.substr(TreeSize));
  if (!Notes || !Shared.Disk.unchanged(Notes->InputsKey))
    return std::nullopt;
  return Preamble{std::move(*Notes), Bytes.take_front(TreeSize),
                  std::move(Stored->Owner)};
}

Preamble PreambleParser::build(const ParseRequest &Request, const Plan &Steps,
                               const std::string &Key) {
  Trace.push_back("  building a preamble of " + std::to_string(Steps.size()) +
                  " headers");
  Inputs Read;
  Preamble Built = buildPreamble({Request.HostSettings, Request.Machine,
                                  Request.Space, Request.Libraries,
                                  Request.Libraries, Request.Options, Read},
                                 Steps);
  Built.Notes.InputsKey = Shared.Disk.share(Read);
  Shared.Entries.write(Key,
                       {Built.Tree, encode(Built.Notes, Built.Tree.size())});
  return Built;
}

} // namespace cudalint
