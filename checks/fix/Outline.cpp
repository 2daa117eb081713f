#include "checks/fix/Outline.h"

#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cudalint {

StringRef Directive::fileName() const {
  if (!includes() || Operands.empty())
    return "";
  const char *Begin = Operands.front().Text.begin();
  StringRef Path(Begin, Operands.back().Text.end() - Begin);
  return Path.substr(Path.rfind('/') + 1).trim("<>\"");
}

Outline::Outline(StringRef Text) : Text(Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Language, Text.begin(), Text.begin(), Text.end());
  Raw.SetCommentRetentionState(true);

  Open.push_back(&Branches.emplace_back());
  Directive *Line = nullptr;
  bool StartsLine = true;
  for (unsigned End = 0;;) {
    Token Next;
    Raw.LexFromRawLexer(Next);
    if (Line && (Next.isAtStartOfLine() || Next.is(tok::eof))) {
      Line->End = std::min(Text.find('\n', End), Text.size() - 1) + 1;
      addDirective(All.back(), *std::exchange(Line, nullptr));
    }
    if (Next.is(tok::eof))
      break;
    End = Raw.getCurrentBufferOffset();
    StartsLine |= Next.isAtStartOfLine();
    if (Next.is(tok::comment))
      continue;
    unsigned Begin = End - Next.getLength();
    // A word at the start of a continued line begins with the backslash.
    Word Found{Text.slice(Begin, End).ltrim("\\\r\n"), Begin, Next.getKind(),
               Open.back()};
    if (std::exchange(StartsLine, false) && Next.is(tok::hash)) {
      Found.Line = Line = &Directives.emplace_back();
      All.push_back(Found);
    } else if (Line && Line->Name.empty()) {
      Line->Name = Found.Text;
    } else {
      (Line ? Line->Operands : All).push_back(Found);
    }
  }
  for (const Word &Each : All)
    if (Each.Line && Each.Line->Name == "define" &&
        !Each.Line->Operands.empty())
      addMacro(Each);
}

void Outline::addDirective(Word &Hash, Directive &Line) {
  if (Line.Name.starts_with("if")) {
    Line.Index = All.size() - 1;
    OpenIfs.push_back(&Line);
  } else if ((Line.Name.starts_with("el") || Line.closes()) &&
             !OpenIfs.empty()) {
    Open.back()->End = Hash.Offset;
    Open.pop_back();
  } else {
    return;
  }
  Line.If = OpenIfs.back();
  if (Line.closes()) {
    OpenIfs.pop_back();
  } else {
    Branches.push_back({Open.back(), Line.If, Hash.Offset});
    Open.push_back(&Branches.back());
    OpenIfs.back()->Branches.push_back(Open.back());
  }
  Hash.In = Open.back();
}

void Outline::addMacro(const Word &Place) {
  const Word &Name = Place.Line->Operands[0];
  MacroDefinition Macro{.Body = Words(Place.Line->Operands).drop_front(),
                        .Place = &Place};
  Macro.TakesArguments = *Name.Text.end() == '(';
  if (Macro.TakesArguments) {
    Words Head =
        Macro.Body.take_until([](const Word &W) { return W.Text == ")"; });
    for (const Word &Part : Head) {
      Macro.IsVariadic = Part.Kind == tok::ellipsis;
      if (Part.isName())
        Macro.Parameters.push_back(Part.Text);
      else if (Macro.IsVariadic && !(&Part)[-1].isName())
        Macro.Parameters.emplace_back("__VA_ARGS__");
    }
    Macro.Body =
        Macro.Body.drop_front(std::min(Head.size() + 1, Macro.Body.size()));
  }
  Macros[Name.Text].push_back(std::move(Macro));
}

size_t Outline::indexAt(unsigned Offset) const {
  return llvm::partition_point(
             All, [&](const Word &Each) { return Each.Offset < Offset; }) -
         All.begin();
}

Words Outline::between(unsigned Begin, unsigned End) const {
  return Words(All)
      .take_front(indexAt(std::max(Begin, End)))
      .drop_front(indexAt(Begin));
}

const Branch &Outline::branchAt(unsigned Offset) const {
  size_t After = indexAt(Offset + 1);
  return After ? *All[After - 1].In : Branches.front();
}

std::vector<const Word *> Outline::predecessors(size_t Index) const {
  std::vector<const Word *> Found;
  llvm::DenseSet<size_t> Seen;
  for (SmallVector<size_t> Pending{Index}; !Pending.empty();) {
    size_t At = Pending.pop_back_val();
    if (At == 0 || !Seen.insert(At).second)
      continue;
    const Word &Last = All[At - 1];
    const Directive *Line = Last.Line;
    if (!Line || Line->includes() || Line->Name == "pragma") {
      Found.push_back(&Last);
      continue;
    }
    Pending.push_back(Line->If ? Line->If->Index : At - 1);
    if (Line->If && Line->closes())
      for (const Branch *Each : Line->If->Branches)
        Pending.push_back(indexAt(Each->End));
  }
  return Found;
}

} // namespace cudalint
