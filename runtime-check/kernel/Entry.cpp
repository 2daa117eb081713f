#include "runtime-check/kernel/Entry.h"

#include "runtime-check/kernel/PtxSyntax.h"
#include "support/Text.h"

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
  for (const Instruction &Inst : Kernel.Body) {
    if (Inst.Operands.size() != 2 || !Copies.contains(Inst.Operands[1]))
      continue;
    if (Inst.is("cvta.to.global"))
      return true;
    if (Inst.is("ld.param") || Inst.is("mov"))
      Copies.insert(Inst.Operands[0]);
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
    for (const Instruction &Inst : Used[I]->Body)
      Add(Inst.Operands);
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

/// Whether order matters. Adding commutes, unless a thread reads the old sum.
bool dependsOnOrder(const Instruction &Atomic,
                    const std::map<string_view, int> &Mentions) {
  return Atomic.has(".cas") || Atomic.has(".exch") || Atomic.Predicated ||
         (!Atomic.Operands.empty() && Mentions.at(Atomic.Operands[0]) > 1);
}

using Graph = std::vector<std::vector<size_t>>;

std::vector<bool> reachable(const Graph &Edges, std::vector<size_t> Pending) {
  std::vector<bool> Seen(Edges.size());
  while (!Pending.empty()) {
    size_t Node = Pending.back();
    Pending.pop_back();
    if (!Seen[Node])
      Pending.insert(Pending.end(), Edges[Node].begin(), Edges[Node].end());
    Seen[Node] = true;
  }
  return Seen;
}

/// Adds what the control flow proves, whatever the arguments are.
void readControlFlow(const Declaration &Function, Entry &Facts) {
  const std::vector<Instruction> &Body = Function.Body;
  const size_t Return = Body.size(), Trap = Return + 1;
  // Inline PTX may use one label in several scopes.
  std::multimap<std::string_view, size_t> Labels;
  for (size_t I = 0; I < Body.size(); ++I)
    for (std::string_view Label : Body[I].Labels)
      Labels.emplace(Label, I);

  Graph Forward(Trap + 1), Backward(Trap + 1);
  for (size_t I = 0; I < Body.size(); ++I) {
    const Instruction &Inst = Body[I];
    std::vector<size_t> &Next = Forward[I];
    if (Inst.is("ret") || Inst.is("exit")) {
      Next = {Return};
    } else if (Inst.is("trap") ||
               (Inst.is("call") &&
                std::ranges::count(Inst.Operands, "__assertfail"))) {
      Next = {Trap};
    } else if ((Inst.is("bra") || Inst.is("brx")) && !Inst.Operands.empty()) {
      auto [First, Last] = Inst.is("brx")
                               ? std::pair(Labels.begin(), Labels.end())
                               : Labels.equal_range(Inst.Operands.back());
      for (; First != Last; ++First)
        Next.push_back(First->second);
    }
    if (Next.empty() || Inst.Predicated)
      Next.push_back(I + 1);
    for (size_t Successor : Next)
      Backward[Successor].push_back(I);
  }

  std::vector<bool> Reached = reachable(Forward, {0});
  std::vector<bool> Ends = reachable(Backward, {Return, Trap});
  Facts.CanTrap |= Reached[Trap];
  Facts.AlwaysTraps |=
      Function.has(".entry") && Reached[Trap] && !Reached[Return];
  for (size_t I = 0; I < Body.size(); ++I)
    Facts.HasEndlessLoop |= Reached[I] && !Ends[I];
}

void readBody(const Declaration &Function, Entry &Facts,
              std::set<std::optional<Element>> &AccessTypes) {
  std::map<string_view, int> Mentions;
  for (const Instruction &Inst : Function.Body)
    for (string_view Operand : Inst.Operands)
      ++Mentions[Operand];
  for (auto [Operand, Count] : Mentions)
    readRegister(Operand, Facts);

  for (const Instruction &Inst : Function.Body) {
    string_view Opcode = Inst.Opcode;
    if (startsWithAny(Opcode, {"ld.", "st.", "atom.", "red."}) &&
        Inst.has(".global"))
      AccessTypes.insert(typeOf(Opcode));
    if (startsWithAny(Opcode, {"shfl.", "vote.", "redux.", "match.", "mma.",
                               "wmma.", "wgmma."}))
      Facts.BlockRank = std::max(Facts.BlockRank, 1U);
    Facts.UsesTextures |= startsWithAny(
        Opcode, {"tex.", "tld4.", "suld.", "sust.", "sured.", "txq."});
    Facts.DependsOnTiming |= Inst.is("atom") && dependsOnOrder(Inst, Mentions);
    bool LoadsOwnData = Inst.has(".param") || Inst.has(".local") ||
                        std::ranges::count(Inst.Operands, "%SP");
    Facts.CanWait |= (Opcode.starts_with("ld") && !LoadsOwnData) ||
                     startsWithAny(Opcode, {"atom", "bar", "mbarrier", "tex",
                                            "nanosleep", "griddepcontrol"});
  }
  readControlFlow(Function, Facts);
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
  for (const Instruction &Inst : Used.Body) {
    // The other labels serve line information alone.
    for (string_view Label : Inst.Labels)
      if (!startsWithAny(Label, {"$L__tmp", "$L__func_"}))
        (Code += Label) += ':';
    (Code += Inst.Opcode) += ' ';
    Append(Inst.Operands);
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
