#pragma once

#include <string>

namespace playbench::editor {

/// Whether it has the form of "fr", "pt_BR" or "zh-Hans".
bool isLanguageCode(const std::string& text);

/// The code that a header names: "fr" for "FR", "French", "Français", "French(fr)" or "French
/// [fr]", and "pt_BR" for "Portuguese (Brazil)". Empty if it names no language.
std::string languageCodeIn(const std::string& name);

/// As its speakers write it, or else the code itself.
std::string nativeNameOf(const std::string& code);

/// Sentences on a header that is the code of a language and more often means something else, as
/// "BR" and "VO" do; empty for any other.
std::string doubtAboutLanguage(const std::string& header);

/// "pt" for "pt_BR".
std::string baseLanguageOf(const std::string& code);

} // namespace playbench::editor
