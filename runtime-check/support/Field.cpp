#include "runtime-check/support/Field.h"

#include "support/Json.h"
#include "support/Text.h"

using nlohmann::json;

namespace cudalint::runtime {

Field Field::parseVersioned(const std::string &Text, const std::string &File,
                            int Newest) {
  Field Top;
  Top.File = File;
  try {
    Top.Value = std::make_shared<json>(parseJson<json>(Text));
  } catch (const Refusal &Cause) {
    Top.refuse(Cause.what());
  }
  if (Field Version = Top["version"];
      *Version.Value != 1 && *Version.Value != Newest)
    Version.refuse("this cudalint reads version 1" +
                   (Newest == 1 ? "" : " or " + std::to_string(Newest)) +
                   ", not " + Version.Value->dump().substr(0, 20));
  return Top;
}

void Field::refuse(const std::string &Complaint) const {
  throw Refusal(File + ": " + (Path.empty() ? "" : Path + ": ") + Complaint);
}

Field Field::below(const json &Part, const std::string &Name) const {
  Field Result = *this;
  Result.Value = {Value, &Part};
  Result.Path += (Path.empty() || Name.starts_with('[') ? "" : ".") + Name;
  return Result;
}

bool Field::isNull() const { return Value->is_null(); }
bool Field::isNumber() const {
  return Value->is_number() || Value->is_boolean();
}
bool Field::isText() const { return Value->is_string(); }
bool Field::isList() const { return Value->is_array(); }
bool Field::isObject() const { return Value->is_object(); }

void Field::allowOnly(const std::vector<std::string> &Keys) const {
  if (!isObject())
    refuse("expected an object");
  for (const auto &Entry : Value->items())
    if (std::ranges::find(Keys, Entry.key()) == Keys.end())
      below(Entry.value(), Entry.key())
          .refuse("unknown field; the fields here are " + joinAsProse(Keys));
}

bool Field::has(const std::string &Key) const { return Value->contains(Key); }

std::optional<Field> Field::find(const std::string &Key) const {
  if (!isObject())
    refuse("expected an object");
  if (!has(Key))
    return std::nullopt;
  return below(Value->at(Key), Key);
}

Field Field::operator[](const std::string &Key) const {
  if (std::optional<Field> Found = find(Key))
    return *Found;
  below(*Value, Key).refuse("missing");
}

std::vector<Field> Field::items() const {
  if (!isList())
    refuse("expected a list");
  std::vector<Field> Items;
  for (const json &Item : *Value)
    Items.push_back(below(Item, "[" + std::to_string(Items.size()) + "]"));
  return Items;
}

std::string Field::text() const {
  if (!isText())
    refuse("expected a string");
  return Value->get<std::string>();
}

std::vector<std::string> Field::texts() const {
  std::vector<std::string> Texts;
  for (const Field &Item : items())
    Texts.push_back(Item.text());
  return Texts;
}

size_t Field::choice(const std::vector<std::string> &Choices) const {
  auto Found = std::ranges::find(Choices, isText() ? text() : "");
  if (Found == Choices.end())
    refuse("expected one of \"" + join(Choices, "\", \"") + "\"");
  return Found - Choices.begin();
}

long double Field::number() const {
  if (!isNumber())
    refuse("expected a number");
  return Value->is_boolean() ? Value->get<bool>() : Value->get<long double>();
}

uint64_t Field::whole(uint64_t Least, uint64_t Most) const {
  if (!Value->is_number_unsigned() || number() < Least || number() > Most)
    refuse("expected a whole number from " + std::to_string(Least) + " to " +
           std::to_string(Most));
  return Value->get<uint64_t>();
}

Arch Field::arch() const {
  std::optional<Arch> Target = Arch::parse(text());
  if (!Target)
    refuse("expected an architecture, such as \"sm_80\"");
  return *Target;
}

std::array<unsigned, 3> Field::extent(std::array<unsigned, 3> Most) const {
  std::vector<Field> Items = isList() ? items() : std::vector{*this};
  if (Items.empty() || Items.size() > 3)
    refuse("expected one to three sizes");
  std::array<unsigned, 3> Sizes{1, 1, 1};
  for (size_t I = 0; I < Items.size(); ++I)
    Sizes[I] = Items[I].whole(1, Most[I]);
  return Sizes;
}

} // namespace cudalint::runtime
