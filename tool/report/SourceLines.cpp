#include "tool/report/SourceLines.h"

using namespace llvm;

namespace cudalint {

ArrayRef<StringRef> SourceLines::lines(const std::string &Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  File &Source = Entry->second;
  if (IsNew) {
    Source.Text = expectedToOptional(readText(Path, Edited)).value_or("");
    for (StringRef Rest = Source.Text; !Rest.empty();) {
      Source.Lines.push_back(Rest.take_front(Rest.find_first_of("\r\n")));
      Rest = Rest.drop_front(Source.Lines.back().size());
      Rest.consume_front("\r");
      Rest.consume_front("\n");
    }
  }
  return Source.Lines;
}

} // namespace cudalint
