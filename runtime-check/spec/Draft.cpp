#include "runtime-check/kernel/Guess.h"
#include "runtime-check/spec/Spec.h"
#include "support/Text.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace cudalint::runtime {

// The text is put together here because a JSON printer would not keep each
// argument on one line, which is what makes the draft easy to edit.

static std::string quote(const std::string &Text) {
  return (std::ostringstream() << std::quoted(Text)).str();
}

static std::string listOf(std::string_view Bytes, Element Type) {
  std::vector<std::string> Values(Bytes.size() / sizeOf(Type));
  for (size_t I = 0; I < Values.size(); ++I)
    Values[I] = formatNumber(elementAt(Bytes, Type, I));
  return Values.size() == 1 ? Values[0] : "[" + join(Values, ", ") + "]";
}

static std::string listOf(Extent Sizes) {
  return listOf({reinterpret_cast<const char *>(Sizes.data()), sizeof Sizes},
                Element::U32);
}

static std::string linesOf(const std::vector<std::string> &Items,
                           size_t Indent) {
  std::string Break = "\n" + std::string(Indent, ' ');
  return Items.empty() ? ""
                       : Break + "  " + join(Items, "," + Break + "  ") + Break;
}

static std::string draftArgument(const Parameter &Declared, const Launch &Guess,
                                 size_t Index) {
  std::string Text = "{\"name\": " + quote(Declared.Name);
  if (!Declared.IsPointer && !Declared.Type)
    return Text + ", \"fields\": []}";
  Text +=
      ", \"type\": " + quote(Declared.Type ? infoOf(*Declared.Type).Name : "");
  if (!Declared.IsPointer)
    return Text +
           ", \"value\": " + listOf(Guess.Parameters[Index], *Declared.Type) +
           "}";
  size_t Count = Guess.CountValue ? Guess.CountValue : 65536;
  return Text + ", \"count\": " + std::to_string(Count * Declared.Lanes) +
         ", \"fill\": \"random\"}";
}

static std::string draftKernel(const Kernel &Subject) {
  Launch Guess = guessLaunches(Subject).front();
  std::vector<std::string> Fields{"\"name\": " + quote(Subject.Name)};
  if (std::string Reason = whyNotGuessable(Subject); !Reason.empty())
    Fields.push_back("\"todo\": " + quote(Reason));
  Fields.push_back("\"grid\": " + listOf(Guess.Grid));
  Fields.push_back("\"block\": " + listOf(Guess.Block));
  if (Guess.SharedBytes)
    Fields.emplace_back("\"shared_bytes\": 32768");

  std::vector<std::string> Arguments, Variables;
  for (const Parameter &Declared : Subject.Parameters)
    Arguments.push_back(draftArgument(Declared, Guess, Arguments.size()));
  Fields.push_back("\"arguments\": [" + linesOf(Arguments, 6) + "]");
  for (const EntryVariable &Variable : Subject.newest().Variables)
    if (!Variable.HasInitialValue)
      Variables.push_back(
          "{\"name\": " + quote(demangle(Variable.Symbol)) + ", \"type\": " +
          quote(Variable.Type ? infoOf(*Variable.Type).Name : "bytes") +
          ", \"count\": " + std::to_string(Variable.count()) +
          ", \"fill\": 0}");
  if (!Variables.empty())
    Fields.push_back("\"variables\": [" + linesOf(Variables, 6) + "]");
  return "{" + linesOf(Fields, 4) + "}";
}

std::string draftSpec(const std::vector<Kernel> &Kernels) {
  std::vector<std::string> Drafts(Kernels.size());
  std::ranges::transform(Kernels, Drafts.begin(), draftKernel);
  return "{\n  \"version\": 1,\n  \"kernels\": [" + linesOf(Drafts, 2) +
         "]\n}\n";
}

} // namespace cudalint::runtime
