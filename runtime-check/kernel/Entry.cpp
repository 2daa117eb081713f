#include "runtime-check/kernel/Entry.h"

#include "runtime-check/kernel/PtxFlow.h"
#include "support/Text.h"

#include <algorithm>
#include <set>

namespace cudalint::runtime {
namespace {

using ptx::Declaration;
using ptx::Instruction;
using std::string_view;
using Declarations = std::map<string_view, const Declaration *>;

bool startsWithAny(string_view Word,
                   std::initializer_list<string_view> Starts) {
  return std::ranges::any_of(
      Starts, [&](string_view Start) { return Word.starts_with(Start); });
}

/// The type with which an opcode or a declaration's word ends.
std::optional<Element> typeOf(string_view Word) {
  using enum Element;
  static const std::map<string_view, Element> Types{
      {"s8", I8},   {"u8", U8},   {"b8", U8},   {"s16", I16}, {"u16", U16},
      {"b16", U16}, {"s32", I32}, {"u32", U32}, {"b32", U32}, {"s64", I64},
      {"u64", U64}, {"b64", U64}, {"f16", F16}, {"f32", F32}, {"f64", F64}};
  size_t Dot = Word.rfind('.');
  auto Found =
      Dot == Word.npos ? Types.end() : Types.find(Word.substr(Dot + 1));
  return Found == Types.end() ? std::nullopt : std::optional(Found->second);
}

/// Reads ".align 8 .b8 name[16]", up to a comma, parenthesis or value.
EntryParameter readStorage(const ptx::Words &Head, size_t At) {
  EntryParameter Storage;
  for (; At < Head.size() && !startsWithAny(Head[At], {",", ")", "="}); ++At) {
    if (std::optional<Element> Type = typeOf(Head[At])) {
      Storage = {sizeOf(*Type), Type};
    } else if (Head[At] == "[" && At + 1 < Head.size()) {
      Storage.Bytes *= parseNumber(Head[At + 1]).value_or(0);
      Storage.Type.reset();
    }
    Storage.UsedAsAddress |= Head[At].find(".ptr") != string_view::npos;
  }
  return Storage;
}

/// Reads the "16, 16, 1" that follows a directive.
Extent readExtent(const ptx::Words &Head, size_t At) {
  Extent Sizes{1, 1, 1};
  for (unsigned &Size : Sizes) {
    if (At + 1 < Head.size())
      Size = std::max(parseNumber(Head[At + 1]).value_or(1), 1);
    At += 2;
    if (At >= Head.size() || Head[At] != ",")
      break;
  }
  return Sizes;
}

bool becomesAddress(const Declaration &Kernel, string_view Parameter) {
  std::set<string_view> Copies{Parameter};
  for (const Instruction &Step : Kernel.Body) {
    if (Step.Operands.size() != 2 || !Copies.contains(Step.Operands[1]))
      continue;
    if (Step.is("cvta.to.global"))
      return true;
    if (Step.is("ld.param") || Step.is("mov"))
      Copies.insert(Step.Operands[0]);
  }
  return false;
}

void readHead(const Declaration &Kernel, Entry &Facts) {
  const ptx::Words &Head = Kernel.Head;
  for (size_t At = 0; At < Head.size(); ++At) {
    if (Head[At] == ".param") {
      EntryParameter Parameter = readStorage(Head, At);
      auto End = std::find_if(Head.begin() + At, Head.end(), [](auto Word) {
        return Word == "," || Word == ")";
      });
      Parameter.UsedAsAddress |= becomesAddress(Kernel, End[-1]);
      Facts.Parameters.push_back(Parameter);
    } else if (Head[At] == ".maxntid") {
      auto [X, Y, Z] = readExtent(Head, At);
      Facts.MaxThreads = std::clamp(X * Y * Z, 1U, Facts.MaxThreads);
    } else if (Head[At] == ".reqntid") {
      Facts.RequiredBlock = readExtent(Head, At);
    } else if (Head[At] == ".reqnctapercluster") {
      Facts.Cluster = readExtent(Head, At);
    }
  }
}

/// The kernel, and all that it refers to.
std::vector<const Declaration *> closureOf(const Declaration &Kernel,
                                           const Declarations &Named) {
  std::vector<const Declaration *> Used{&Kernel};
  std::set<string_view> Seen{Kernel.Name};
  auto Add = [&](const ptx::Words &Words) {
    for (string_view Word : Words)
      if (auto Found = Named.find(Word);
          Found != Named.end() && Seen.insert(Word).second)
        Used.push_back(Found->second);
  };
  for (size_t I = 0; I < Used.size(); ++I) { // It grows.
    Add(Used[I]->Head);
    for (const Instruction &Step : Used[I]->Body)
      Add(Step.Operands);
  }
  return Used;
}

void readRegister(string_view Name, Entry &Facts) {
  unsigned Rank = Name.ends_with(".y") ? 2 : Name.ends_with(".z") ? 3 : 1;
  if (startsWithAny(Name, {"%tid", "%lane"}))
    Facts.BlockRank = std::max(Facts.BlockRank, Rank);
  if (startsWithAny(Name, {"%ctaid", "%cluster"}))
    Facts.GridRank = std::max(Facts.GridRank, Rank);
  // Cooperative groups find the grid's barrier through these.
  Facts.SyncsGrid |= Name.starts_with("%envreg");
  if (startsWithAny(Name, {"%clock", "%globaltimer", "%smid", "%warpid"}))
    Facts.DependsOnTiming = Facts.CanWait = true;
}

/// Adding commutes, unless a thread looks at what the sum was before.
bool dependsOnOrder(const Instruction &Atomic,
                    const std::map<string_view, int> &Mentions) {
  return Atomic.has(".cas") || Atomic.has(".exch") || Atomic.Predicated ||
         (!Atomic.Operands.empty() && Mentions.at(Atomic.Operands[0]) > 1);
}

void readBody(const Declaration &Function, Entry &Facts,
              std::set<std::optional<Element>> &AccessTypes) {
  std::map<string_view, int> Mentions;
  for (const Instruction &Step : Function.Body)
    for (string_view Operand : Step.Operands)
      ++Mentions[Operand];
  for (auto [Operand, Count] : Mentions)
    readRegister(Operand, Facts);

  for (const Instruction &Step : Function.Body) {
    string_view Opcode = Step.Opcode;
    if (startsWithAny(Opcode, {"ld.", "st.", "atom.", "red."}) &&
        Step.has(".global"))
      AccessTypes.insert(typeOf(Opcode));
    if (startsWithAny(Opcode, {"shfl.", "vote.", "redux.", "match.", "mma.",
                               "wmma.", "wgmma."}))
      Facts.BlockRank = std::max(Facts.BlockRank, 1U);
    Facts.UsesTextures |= startsWithAny(
        Opcode, {"tex.", "tld4.", "suld.", "sust.", "sured.", "txq."});
    Facts.DependsOnTiming |= Step.is("atom") && dependsOnOrder(Step, Mentions);
    bool LoadsOwnData = Step.has(".param") || Step.has(".local") ||
                        std::ranges::count(Step.Operands, "%SP");
    Facts.CanWait |= (Opcode.starts_with("ld") && !LoadsOwnData) ||
                     startsWithAny(Opcode, {"atom", "bar", "mbarrier", "tex",
                                            "nanosleep", "griddepcontrol"});
  }
  ptx::Flow Paths = ptx::analyseFlow(Function);
  Facts.CanTrap |= Paths.CanTrap;
  Facts.HasEndlessLoop |= Paths.HasEndlessLoop;
  Facts.AlwaysTraps |=
      Function.has(".entry") && Paths.CanTrap && !Paths.CanReturn;
}

void readOtherDeclaration(const Declaration &Used, Entry &Facts) {
  static const std::set<string_view> InTheDriver{"vprintf", "malloc", "free",
                                                 "__assertfail"};
  if (Used.has(".shared")) {
    Facts.UsesDynamicShared |= Used.has(".extern");
  } else if (Used.has(".extern")) {
    if (!InTheDriver.contains(Used.Name))
      Facts.Unresolved = Used.Name;
  } else if (!Used.has(".func") && !Used.has(".entry") &&
             !startsWithAny(Used.Name,
                            {"$", "__"})) { // Not the compiler's own.
    size_t NameAt = std::ranges::find(Used.Head, Used.Name) - Used.Head.begin();
    string_view Type = NameAt ? Used.Head[NameAt - 1] : "";
    Facts.Variables.push_back(
        {std::string(Used.Name), readStorage(Used.Head, NameAt - 1).Bytes,
         Used.has(".const"), Used.has("="),
         Type.starts_with(".b") ? std::nullopt : typeOf(Type)});
  }
}

void appendCode(const Declaration &Used, std::string &Code) {
  auto Append = [&](const ptx::Words &Words) {
    for (string_view Word : Words)
      (Code += Word) += ' ';
  };
  Append(Used.Head);
  for (const Instruction &Step : Used.Body) {
    // The other labels serve line information alone.
    for (string_view Label : Step.Labels)
      if (!startsWithAny(Label, {"$L__tmp", "$L__func_"}))
        (Code += Label) += ':';
    (Code += Step.Opcode) += ' ';
    Append(Step.Operands);
  }
}

} // namespace

std::vector<Entry> readEntries(string_view Ptx) {
  ptx::Module Module = ptx::parse(Ptx);
  Declarations Named;
  for (const Declaration &Found : Module.Declarations)
    Named[Found.Name] = &Found; // A definition follows its declarations.

  std::vector<Entry> Entries;
  for (const Declaration &Kernel : Module.Declarations) {
    if (!Kernel.has(".entry") || Kernel.Body.empty())
      continue;
    Entry Facts{std::string(Kernel.Name), Module.Files[Kernel.File],
                Kernel.Line};
    readHead(Kernel, Facts);
    std::set<std::optional<Element>> AccessTypes;
    for (const Declaration *Used : closureOf(Kernel, Named)) {
      appendCode(*Used, Facts.Code);
      if (Used->Body.empty())
        readOtherDeclaration(*Used, Facts);
      else
        readBody(*Used, Facts, AccessTypes);
    }
    if (AccessTypes.size() == 1)
      Facts.AccessType = *AccessTypes.begin();
    Entries.push_back(std::move(Facts));
  }
  return Entries;
}

} // namespace cudalint::runtime
