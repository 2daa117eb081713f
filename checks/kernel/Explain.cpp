#include "checks/kernel/Explain.h"

#include "analysis/Syntax.h"
#include "analysis/device/DeviceCode.h"
#include "support/Text.h"

using namespace clang;

namespace cudalint::kernel {

/// Where to show \p Loc, which is in the function of \p At. A macro that
/// defines that function has one fault, however many kernels it makes.
static SourceLocation shownAt(const Study &Done, Spot At, SourceLocation Loc) {
  const SourceManager &Sources = Done.Code.P.sources();
  const Stmt *Body = Done.functionAt(At).getBody();
  for (SourceLocation Use = Loc; Body && Use.isMacroID();
       Use = Sources.getImmediateMacroCallerLoc(Use))
    if (SourceLocation Spelt = Sources.getSpellingLoc(Use);
        Sources.isWrittenInSameFile(Use, Body->getBeginLoc()) &&
        Done.Code.P.isUserCode(Spelt))
      return Spelt;
  return Loc;
}

static void noteCalls(const Pass &P, Finding &Fault, const CallChain *Link) {
  for (; Link; Link = Link->Caller)
    if (Note Call = P.note(Link->Call->getBeginLoc(),
                           quotedName(*Link->Callee) + " is called here",
                           NoteKind::Call);
        P.isUserCode(Link->Call->getBeginLoc()) &&
        !llvm::is_contained(Fault.Notes, Call))
      Fault.Notes.push_back(std::move(Call));
}

Finding &reportAt(const Study &Done, Reporter &Out, Spot At, StringRef Subject,
                  const Twine &Message) {
  At = Done.Code.userSpot(At);
  const Pass &P = Done.Code.P;
  SourceLocation Begin = shownAt(Done, At, At.Node->getBeginLoc());
  Finding &Fault = Out.report(
      P.site(Begin, {Begin, shownAt(Done, At, At.Node->getEndLoc())}), Subject,
      Message);
  noteCalls(P, Fault, At.Through);
  return Fault;
}

void noteAt(const Study &Done, Finding &Fault, Spot At, const Twine &Message) {
  At = Done.Code.userSpot(At);
  Fault.Notes.push_back(
      Done.Code.P.note(shownAt(Done, At, At.Node->getBeginLoc()), Message));
  noteCalls(Done.Code.P, Fault, At.Through);
}

/// As many of \p Parts as \p Size has dimensions.
static std::vector<std::string> axesOf(const Triple &Parts,
                                       const Triple &Size) {
  std::vector<std::string> Texts;
  for (int64_t Part : ArrayRef(Parts).take_front(Size[2] > 1   ? 3
                                                 : Size[1] > 1 ? 2
                                                               : 1))
    Texts.push_back(std::to_string(Part));
  return Texts;
}

static std::string indexText(const Triple &Index, const Triple &Size) {
  std::vector<std::string> Parts = axesOf(Index, Size);
  return Parts.size() > 1 ? "(" + join(Parts, ", ") + ")" : Parts[0];
}

void showLaunch(const Study &Done, Finding &Fault, const Sample &Values,
                Witness::Hazard Kind) {
  const Witness &Shown = Fault.ShownBy.emplace(Done.witness(Values, Kind));
  std::string Text = "with ";
  if (Kind != Witness::Race && Shown.Grid != Triple{1, 1, 1})
    Text += join(axesOf(Shown.Grid, Shown.Grid), " by ") + " blocks of ";
  else if (Kind == Witness::Index)
    Text += "one block of ";
  Text += join(axesOf(Shown.Block, Shown.Block), " by ") +
          (Shown.Block == Triple{1, 1, 1} ? " thread" : " threads");
  std::vector<std::string> Chosen;
  for (auto [Index, Given] : llvm::enumerate(Shown.Arguments))
    if (std::string Name = Done.Kernel.getParamDecl(Index)->getNameAsString();
        !Name.empty() &&
        (Given.Kind == Witness::Integer || Given.Kind == Witness::Null))
      Chosen.push_back(Name + " = " +
                       (Given.Kind == Witness::Null
                            ? "null"
                            : std::to_string(Given.Number)));
  constexpr size_t MaxNamed = 6;
  if (!Chosen.empty() && Chosen.size() <= MaxNamed)
    Text += " and " + join(Chosen, ", ");
  const Pass &P = Done.Code.P;
  if (const Expr *Node = Done.Given.Node)
    Fault.Notes.push_back(P.note(Node->getBeginLoc(),
                                 Text + (Done.Given.hasFixedBlock()
                                             ? ", as launched here"
                                             : ", which this launch allows")));
  else
    Fault.Notes.push_back(
        P.note(Done.Kernel.getLocation(),
               Text + ", which nothing in this file rules out"));
}

std::string threadName(const Study &Done, const Sample &Values, int Lane) {
  Triple Size = valuesOf(Done.Given.Block, Values);
  return "thread " + indexText(threadOf(Lane, Size), Size);
}

std::string threadInGrid(const Study &Done, const Sample &Values) {
  return "thread " +
         indexText(Values.Thread, valuesOf(Done.Given.Block, Values)) +
         " of block " +
         indexText(Values.Block, valuesOf(Done.Given.Grid, Values));
}

std::string elementName(const Program &Code, const ValueDecl &Variable,
                        int64_t Offset) {
  std::string Name = Variable.getNameAsString();
  for (QualType Type = Variable.getType();;)
    if (const ArrayType *Array = Code.AST.getAsArrayType(Type)) {
      Type = Array->getElementType();
      int64_t Size = std::max<int64_t>(Code.sizeOf(Type), 1);
      Name += "[" + std::to_string(Offset / Size) + "]";
      Offset %= Size;
    } else {
      const RecordDecl *Record = Type->getAsRecordDecl();
      const FieldDecl *Holder = nullptr;
      if (Record && Record->isStruct() && !Type->isDependentType() &&
          !Record->isInvalidDecl() && Code.P.isUserCode(Record->getLocation()))
        for (const FieldDecl *Field : Record->fields())
          if (int64_t(Code.AST.getFieldOffset(Field) / 8) <= Offset)
            Holder = Field;
      if (!Holder || Holder->getName().empty())
        return "'" + Name + "'";
      Name += "." + Holder->getNameAsString();
      Offset -= Code.AST.getFieldOffset(Holder) / 8;
      Type = Holder->getType();
    }
}

std::string baseName(const Program &Code, const Stmt *Node) {
  StringRef Name;
  anyNode(Node, [&](const Stmt *Part) {
    const ValueDecl *Named = referencedDecl(Part);
    if (Named &&
        Code.AST
            .getAdjustedParameterType(Named->getType().getNonReferenceType())
            ->isObjectPointerType())
      Name = nameOf(Named);
    return !Name.empty();
  });
  return Name.empty() ? "memory" : Name.str();
}

} // namespace cudalint::kernel
