#include "analysis/device/InlinePtx.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <set>

using namespace clang;

namespace cudalint {

static StringRef registerType(char Constraint) {
  return llvm::StringSwitch<StringRef>(StringRef(&Constraint, 1))
      .Case("c", ".b8")
      .Case("h", ".b16")
      .Case("r", ".b32")
      .Case("l", ".b64")
      .Case("q", ".b128")
      .Case("f", ".f32")
      .Case("d", ".f64")
      .Default("");
}

/// Takes one character, for which a comment or a line's end is a blank.
static char takeCharacter(StringRef &Text) {
  char Next = ' ';
  if (Text.consume_front("//")) {
    Text = Text.split('\n').second;
  } else if (Text.consume_front("/*")) {
    Text = Text.split("*/").second;
  } else {
    Next = llvm::isPrint(Text.front()) ? Text.front() : ' ';
    Text = Text.drop_front();
  }
  return Next;
}

PtxScope outermostScopeOf(StringRef Template, int Depth) {
  PtxScope Scope;
  // Since the start of the current instruction.
  std::string Text;
  while (!Template.empty()) {
    char Next = takeCharacter(Template);
    StringRef Name = StringRef(Text).trim();
    bool EndsLabel = Next == ':' && !Template.starts_with(":") &&
                     !Name.empty() &&
                     Name.find_first_of(" .:") == StringRef::npos;
    if (EndsLabel && Depth == 0 && !Name.contains('%'))
      Scope.Labels.push_back(Name.str());
    Scope.Declares |= Next == '.' && Name.empty() && Depth == 0;
    Depth = std::max(0, Depth + (Next == '{') - (Next == '}'));
    if (EndsLabel || StringRef(";{}").contains(Next))
      Text.clear();
    else
      Text += Next;
  }
  Scope.DepthAfter = Depth;
  return Scope;
}

/// Also drops the braces of a scope that another statement opens or closes.
static std::string flatten(StringRef Text) {
  std::string Line;
  size_t Open = 0;
  while (!Text.empty()) {
    char Next = takeCharacter(Text);
    if (Next == '}' && Open == 0)
      Next = ' ';
    Open = Open + (Next == '{') - (Next == '}');
    if (Next != ' ' || (!Line.empty() && Line.back() != ' '))
      Line += Next;
  }
  return StringRef(Line).rtrim().str() + std::string(Open, '}');
}

std::string standalonePtx(StringRef Template, ArrayRef<AsmOperand> Operands) {
  std::string Text;
  std::set<char> Kinds;
  while (!Template.empty()) {
    size_t Index = 0;
    if (Template.consume_front("%%")) {
      Text += '%';
    } else if (Template.consume_front("%=")) {
      Text += '0';
    } else if (Template.size() < 2 || Template[0] != '%' ||
               !llvm::isDigit(Template[1])) {
      Text += Template.front();
      Template = Template.drop_front();
    } else if (Template.consume_front("%") &&
               (Template.consumeInteger(10, Index) ||
                Index >= Operands.size())) {
      return "";
    } else if (char Kind = Operands[Index].Constraint;
               registerType(Kind).empty()) {
      Text += Operands[Index].Value;
    } else {
      Kinds.insert(Kind);
      Text += std::string("%op_") + Kind + std::to_string(Index);
    }
  }
  Text = flatten(Text);
  if (!StringRef(Text).contains(';'))
    return "";
  std::string Declarations;
  for (char Kind : Kinds)
    Declarations += (".reg " + registerType(Kind) + " %op_" + Twine(Kind) +
                     "<" + Twine(Operands.size()) + ">; ")
                        .str();
  return Declarations + Text;
}

static AsmOperand operandOf(StringRef Constraint, const Expr *Value,
                            ASTContext &AST) {
  AsmOperand Operand{Constraint.empty() ? 'r' : Constraint.back()};
  if (Value->isValueDependent() || !registerType(Operand.Constraint).empty())
    return Operand;
  Expr::EvalResult Number;
  if (Operand.Constraint == 'C')
    Operand.Value = Value->tryEvaluateString(AST).value_or("");
  else if (Value->EvaluateAsInt(Number, AST))
    Operand.Value = llvm::toString(Number.Val.getInt(), 10);
  return Operand;
}

std::string standalonePtx(const GCCAsmStmt &Asm, ASTContext &AST) {
  SmallVector<AsmOperand> Operands;
  for (unsigned I = 0; I < Asm.getNumOutputs(); ++I)
    Operands.push_back(
        operandOf(Asm.getOutputConstraint(I), Asm.getOutputExpr(I), AST));
  for (unsigned I = 0; I < Asm.getNumInputs(); ++I) {
    std::string Constraint = Asm.getInputConstraint(I);
    // A number stands for the output that the input shares a register with.
    if (size_t Tied = 0;
        llvm::to_integer(Constraint, Tied) && Tied < Operands.size())
      Constraint = Operands[Tied].Constraint;
    Operands.push_back(operandOf(Constraint, Asm.getInputExpr(I), AST));
  }
  return standalonePtx(Asm.getAsmString(), Operands);
}

} // namespace cudalint
