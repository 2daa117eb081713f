#include "tool/report/SourceLines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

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

std::string toUtf8(StringRef Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    size_t Length = getUTF8SequenceSize(Bytes.bytes_begin(), Bytes.bytes_end());
    if (Length) {
      Text += Bytes.take_front(Length);
    } else {
      unsigned char Byte = Bytes.front();
      Text += static_cast<char>(0xC0 | Byte >> 6);
      Text += static_cast<char>(0x80 | (Byte & 0x3F));
    }
    Bytes = Bytes.drop_front(std::max<size_t>(Length, 1));
  }
  return Text;
}

std::string toPrintable(StringRef Bytes) {
  std::string Text;
  for (unsigned char Byte : toUtf8(Bytes)) {
    if ((Byte < ' ' && Byte != '\t') || Byte == 0x7F)
      Text += "\\x" + utohexstr(Byte, /*LowerCase=*/true, 2);
    else
      Text += static_cast<char>(Byte);
  }
  return Text;
}

} // namespace cudalint
