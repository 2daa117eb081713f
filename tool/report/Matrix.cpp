// --support-matrix: what each kernel does on each architecture.

#include "tool/report/Formats.h"
#include "tool/report/Json.h"

#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudalint {
namespace {

StringRef nameOf(Support Level) {
  return std::array{
      "works",  "unknown",        "traps",         "empty",
      "absent", "launch refused", "does not build"}[static_cast<int>(Level)];
}

struct Row {
  std::string Name;
  Location Where;
  std::map<Arch, Support> On;
};

/// The instantiations of a template share a row as long as they fare alike.
std::vector<Row> rowsOf(const std::vector<KernelSupport> &Kernels) {
  std::map<std::pair<Location, std::string>,
           std::map<std::string, std::map<Arch, Support>>>
      ByPlace;
  for (const KernelSupport &Kernel : Kernels) {
    auto &Worst =
        ByPlace[{Kernel.At.Where, Kernel.Id.Name}][Kernel.Id.Arguments];
    for (auto [Target, Level] : Kernel.On)
      Worst[Target] = std::max(Worst[Target], Level);
  }
  std::vector<Row> Rows;
  for (const auto &[Key, Instances] : ByPlace) {
    std::map<std::map<Arch, Support>, std::vector<std::string>> Alike;
    for (const auto &[Arguments, On] : Instances)
      Alike[On].push_back(Arguments);
    for (const auto &[On, Arguments] : Alike) {
      std::string Name =
          Key.second + (Alike.size() > 1 ? Arguments.front() : "");
      if (Alike.size() > 1 && Arguments.size() > 1)
        Name += " and " + std::to_string(Arguments.size() - 1) + " more";
      Rows.push_back({Name, Key.first, On});
    }
  }
  return Rows;
}

/// An `a` or `f` target gets a column only where it differs from the plain one.
ArchSet columnsOf(const std::vector<Row> &Rows) {
  ArchSet Columns;
  for (const Row &Kernel : Rows)
    for (auto [Target, Level] : Kernel.On)
      if (auto Plain = Kernel.On.find({Target.Number});
          Target.isPlain() || Plain == Kernel.On.end() ||
          Plain->second != Level)
        Columns.insert(Target);
  return Columns;
}

using Cells = std::vector<std::vector<std::string>>;

Cells cellsOf(const std::vector<Row> &Rows) {
  ArchSet Columns = columnsOf(Rows);
  Cells Table{{"kernel", "place"}};
  append_range(Table[0], archNames(Columns));
  for (const Row &Kernel : Rows) {
    Table.push_back(
        {toPrintable(Kernel.Name), toPrintable(describePlace(Kernel.Where))});
    for (Arch Target : Columns)
      Table.back().emplace_back(
          Kernel.On.contains(Target) ? nameOf(Kernel.On.at(Target)) : "-");
  }
  return Table;
}

void writeAsText(const Cells &Table, raw_ostream &Out) {
  std::vector<size_t> Widths(Table[0].size());
  for (const auto &Line : Table)
    for (auto [Width, Cell] : zip(Widths, Line))
      Width = std::max(Width, Cell.size());
  for (const auto &Line : Table) {
    for (auto [Width, Cell] : drop_end(zip(Widths, Line)))
      Out << left_justify(Cell, Width + 2);
    Out << Line.back() << '\n';
  }
}

void writeAsMarkdown(Cells Table, raw_ostream &Out) {
  Table.emplace(Table.begin() + 1, Table[0].size(), "---");
  auto Spell = [](char Sign) { return std::string{'\\', Sign}; };
  for (const auto &Line : Table) {
    StringRef Markup = &Line == Table.data() ? "" : "\\`*_[]<>|&~$";
    for (const std::string &Cell : Line)
      Out << "| " << escape(Cell, Markup, Spell) << ' ';
    Out << "|\n";
  }
}

void writeAsJson(const std::vector<Row> &Rows, raw_ostream &Out) {
  Json Document{{"version", 1}, {"kernels", Json::array()}};
  for (const Row &Kernel : Rows) {
    Json On = Json::object();
    for (auto [Target, Level] : Kernel.On)
      On[Target.name()] = nameOf(Level);
    Document["kernels"].push_back(
        {{"name", toUtf8(Kernel.Name)},
         {"path", toUtf8(displayPath(Kernel.Where.Path))},
         {"line", Kernel.Where.Line},
         {"archs", On}});
  }
  Out << Document.dump(2) << '\n';
}

} // namespace

void writeMatrix(StringRef Format, const std::vector<KernelSupport> &Kernels,
                 raw_ostream &Out) {
  std::vector<Row> Rows = rowsOf(Kernels);
  if (Format == "json")
    writeAsJson(Rows, Out);
  else if (Format == "markdown")
    writeAsMarkdown(cellsOf(Rows), Out);
  else
    writeAsText(cellsOf(Rows), Out);
}

} // namespace cudalint
