#include "tool/project/SourceScan.h"

#include "analysis/NameGuesses.h"
#include "analysis/Syntax.h"
#include "analysis/toolkit/ApiTable.h"
#include "checks/Catalogue.h"

#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cudalint {
namespace {

struct Word {
  tok::TokenKind Kind;
  StringRef Text;

  bool isName() const { return Kind == tok::raw_identifier; }
};

/// Whether \p Words begin as `LIB_DEVICE int f` does, and not as `LIB_DEVICE
/// d;`.
bool startsWithSpecifier(ArrayRef<Word> Words) {
  return Words.size() > 2 && guess::isDeviceSpecifier(Words[0].Text) &&
         Words[1].isName() && isSpace(*Words[0].Text.end()) &&
         is_contained({tok::raw_identifier, tok::star, tok::amp, tok::less,
                       tok::coloncolon, tok::l_paren},
                      Words[2].Kind);
}

CudaSyntax syntaxOf(ArrayRef<Word> Words) {
  CudaSyntax Found;
  bool AfterCaptures = false;
  for (const auto &[Index, Next] : enumerate(Words)) {
    StringRef Name = Next.isName() ? Next.Text : "";
    bool Both = guess::isHostDeviceMacro(Name) ||
                startsWithSpecifier(Words.drop_front(Index));
    bool Host = Both || Name == "__host__";
    bool Device = Both || Name == "__device__";
    Found.add({.Kernel = Name == "__global__" ||
                         Next.Kind == tok::lesslessless ||
                         (AfterCaptures && Device),
               .Device = Device,
               .Host = Host,
               .ArchTest = Name.contains("_CUDA_ARCH")});
    // An attribute ends in two brackets.
    AfterCaptures =
        Next.Kind == tok::r_square ? !AfterCaptures : AfterCaptures && Host;
  }
  return Found;
}

bool onlyDeclares(ArrayRef<Word> Words) {
  bool Declares = false, IsOpen = false;
  for (const Word &Next : Words) {
    if (Next.Kind == tok::lesslessless || (IsOpen && Next.Kind == tok::l_brace))
      return false;
    IsOpen = Next.Kind != tok::semi &&
             (IsOpen || Next.Text == "__global__" || Next.Text == "__device__");
    Declares |= IsOpen;
  }
  return Declares && !IsOpen;
}

/// Wrappers spell a function in any case, with or without underscores, and
/// macros paste it together.
std::set<std::string> checksNamedIn(ArrayRef<Word> Words) {
  std::string Text;
  for (const Word &Next : Words)
    if (Next.Kind != tok::hashhash)
      Text += Next.Text;
  Text = guess::foldName(Text);
  // Checks share their words.
  static const auto ChecksOfWord = [] {
    std::map<StringRef, std::vector<std::string>> Table;
    for (const Check &Entry : allChecks())
      for (StringRef Wanted : Entry.Words)
        Table[Wanted].emplace_back(Entry.Name);
    return Table;
  }();
  std::set<std::string> Found;
  for (const auto &[Wanted, Checks] : ChecksOfWord)
    if (StringRef(Text).contains(Wanted))
      set_union(Found, Checks);
  return Found;
}

/// Lexes, because host files hold kernels in strings for NVRTC.
class Scanner {
public:
  explicit Scanner(StringRef Text) : Text(Text) {
    clang::LangOptions Options;
    Options.CUDA = Options.CPlusPlus = Options.CPlusPlus11 =
        Options.CPlusPlus14 = Options.LineComment = Options.RawStringLiterals =
            Options.Digraphs = true;
    clang::Lexer Lexer({}, Options, Text.begin(), Text.begin(), Text.end());
    std::vector<Word> Line;
    clang::Token Token;
    do {
      Lexer.LexFromRawLexer(Token);
      if (Token.isAtStartOfLine() || Token.is(tok::eof)) {
        if (!Line.empty() && Line[0].Kind == tok::hash)
          readDirective(Line);
        else
          append_range(Code, Line);
        Line.clear();
      }
      // Tables of data are long, and say nothing.
      if (!Token.isOneOf(tok::numeric_constant, tok::comma))
        Line.push_back({Token.getKind(),
                        {Lexer.getBufferLocation() - Token.getLength(),
                         Token.getLength()}});
    } while (Token.isNot(tok::eof));
    endStretch();
    Scan.Directives = summarise(Directives);
    noteChangingApi();
  }

  SourceScan Scan;

private:
  unsigned offsetOf(const Word &At) const {
    return At.Text.begin() - Text.begin();
  }

  SourceScan::Stretch summarise(ArrayRef<Word> Words) {
    SourceScan::Stretch Summary{Words.empty() ? 0 : offsetOf(Words[0]),
                                syntaxOf(Words), checksNamedIn(Words),
                                onlyDeclares(Words)};
    set_union(Scan.WordsOf, Summary.WordsOf);
    std::vector<uint64_t> Names;
    for (auto [Index, Next] : enumerate(Words))
      if (Next.isName()) {
        Names.push_back(xxh3_64bits(Next.Text));
        Written.insert(Next.Text);
        if (Index > 1 && Words[Index - 1].Kind == tok::coloncolon)
          Qualified.insert({Words[Index - 2].Text, Next.Text});
        if (Index > 0 &&
            is_contained({tok::period, tok::arrow}, Words[Index - 1].Kind))
          Members.insert(Next.Text);
        if (Index > 1 && Words[Index - 1].Text == "namespace" &&
            Words[Index - 2].Text == "using")
          Opened.insert(Next.Text);
      }
    sort(Names);
    Summary.Names.assign(Names.begin(), unique(Names));
    return Summary;
  }

  /// Whether the file's \p Name may stand for the table's \p Key.
  bool mayMean(StringRef Name, StringRef Key) const {
    if (Name == Key)
      return guess::hasToolkitPrefix(Name);
    StringRef Outer = Key.split("::").first,
              Owner = Key.drop_back(Name.size() + 2);
    if (!isOneOf(Outer, {"cub", "thrust", "cuda", "cooperative_groups"}))
      return Written.contains(Outer) ||
             (Members.contains(Name) && guess::isTellingField(Outer, Name));
    return Written.contains(Outer) &&
           (Qualified.contains({Owner.substr(Owner.rfind(':') + 1), Name}) ||
            Opened.contains(Outer));
  }

  void noteChangingApi() {
    const ApiTable &Table = ApiTable::get();
    for (StringRef Name : Written)
      for (const ApiEntry *Entry : Table.named(Name))
        if (mayMean(Name, Entry->Key))
          Scan.MayFailIn |= Entry->mayFailIn();
    for (const SourceScan::Include &Header : Scan.Includes)
      if (const ApiEntry *Entry = Table.find("<" + Header.Name + ">"))
        Scan.MayFailIn |= Entry->mayFailIn();
  }

  void endStretch() {
    if (!Code.empty())
      Scan.Code.push_back(summarise(Code));
    Code.clear();
  }

  void readDirective(ArrayRef<Word> Line) {
    if (Line.size() < 2)
      return;
    StringRef Keyword = Line[1].Text;
    ArrayRef<Word> Rest = Line.drop_front(2);
    append_range(Directives, Rest);
    Scan.HasUnknownIncludes |= Keyword == "include_next";
    if (is_contained({"include", "include_next", "import"}, Keyword))
      readInclude(Rest, /*OnlyTested=*/false);
    else if (Keyword == "define" && !Rest.empty())
      readMacro(Rest[0].Text.str(), Rest.drop_front());
    else if (Keyword.starts_with("if") || Keyword.starts_with("el") ||
             Keyword == "endif")
      readConditional(offsetOf(Line[0]), Keyword, Rest);
  }

  void readInclude(ArrayRef<Word> Rest, bool OnlyTested) {
    if (Rest.empty())
      return;
    // The lexer knows no header names.
    StringRef Name = Text.substr(offsetOf(Rest[0]));
    bool Angled = Name.consume_front("<");
    if (Angled || Name.consume_front("\""))
      Scan.Includes.push_back(
          {Name.take_front(Name.find_first_of(">\"\r\n")).str(), Angled,
           OnlyTested, offsetOf(Rest[0])});
    else
      Scan.HasUnknownIncludes = true;
  }

  void readMacro(const std::string &Name, ArrayRef<Word> Body) {
    CudaSyntax Syntax = syntaxOf(Body);
    if (Syntax != CudaSyntax())
      Scan.KeywordMacros[Name].add(Syntax);
    for (const Word &Next : Body)
      if (Next.isName())
        Scan.MacrosUsing[Next.Text].push_back(Name);
  }

  void readConditional(unsigned Offset, StringRef Keyword,
                       ArrayRef<Word> Rest) {
    endStretch();
    if (Keyword.starts_with("if")) {
      Open.push_back(Scan.Conditionals.size());
      Scan.Conditionals.emplace_back();
    }
    if (Open.empty())
      return;
    if (Keyword == "endif")
      return Open.pop_back();
    Scan.Branches[Offset] = Open.back();
    for (; !Rest.empty(); Rest = Rest.drop_front()) {
      if (Rest[0].Text == "__has_include" && Rest.size() > 2)
        readInclude(Rest.drop_front(2), /*OnlyTested=*/true);
      if (Rest[0].isName() && Rest[0].Text != "defined")
        Scan.Conditionals[Open.back()].insert(Rest[0].Text.str());
    }
  }

  StringRef Text;
  std::vector<Word> Code, Directives;
  std::vector<size_t> Open;
  /// All names, those after `.` or `->`, those of using-directives, and those
  /// with the scope before them.
  DenseSet<StringRef> Written, Members, Opened;
  DenseSet<std::pair<StringRef, StringRef>> Qualified;
};

} // namespace

bool CudaSyntax::add(CudaSyntax Other) {
  CudaSyntax Both{Kernel || Other.Kernel, Device || Other.Device,
                  Host || Other.Host, ArchTest || Other.ArchTest};
  return std::exchange(*this, Both) != Both;
}

CudaSyntax SourceScan::Stretch::syntax(const CudaMacros &Macros) const {
  CudaSyntax Found = Written;
  for (const auto &[Name, Syntax] : Macros)
    if (binary_search(Names, xxh3_64bits(Name)))
      Found.add(Syntax);
  return Found;
}

CudaSyntax SourceScan::syntax(const CudaMacros &Macros) const {
  CudaSyntax Found;
  for (const Stretch &Part : Code)
    Found.add(Part.syntax(Macros));
  return Found;
}

bool SourceScan::hasName(StringRef Name) const {
  auto Has = [Hash = xxh3_64bits(Name)](const Stretch &Part) {
    return binary_search(Part.Names, Hash);
  };
  return Has(Directives) || any_of(Code, Has);
}

SourceScan scanSource(StringRef Text) { return std::move(Scanner(Text).Scan); }

CudaMacros cudaMacrosOf(ArrayRef<const SourceScan *> Files) {
  CudaMacros Macros;
  std::vector<StringRef> Pending;
  auto Add = [&](const std::string &Name, CudaSyntax Syntax) {
    // A test of the architecture is in the macro's own file.
    Syntax.ArchTest = false;
    if (Syntax != CudaSyntax() && Macros[Name].add(Syntax))
      Pending.push_back(Name);
  };
  for (const SourceScan *File : Files)
    for (const auto &[Name, Syntax] : File->KeywordMacros)
      Add(Name, Syntax);
  while (!Pending.empty()) {
    StringRef Name = Pending.back();
    Pending.pop_back();
    for (const SourceScan *File : Files)
      if (auto Users = File->MacrosUsing.find(Name);
          Users != File->MacrosUsing.end())
        for (const std::string &User : Users->second)
          Add(User, Macros.at(Name.str()));
  }
  return Macros;
}

} // namespace cudalint
