#pragma once

#include "runtime/bundle/bundle.h"

#include <string>
#include <vector>

/// Workbooks as other programs write them, made without our own writers.
namespace playbench::tests {

struct SheetSketch {
    std::string name;
    /// A JSON list of rows. A cell is null, a text, a number, a truth value, {"percent": 0.125},
    /// {"date": "2024-01-02"}, {"error": "#REF!"}, {"formula": "C2/4", "value": 5}, or a formula
    /// without its value.
    std::string rows;
    /// Such as "B1:C1".
    std::vector<std::string> merged = {};
    bool isHidden = false;
};

/// The bytes of an XLSX file. Its texts are shared, as Excel writes them.
std::string xlsxOf(const std::vector<SheetSketch>& sheets);

/// The parts of that file, for a test to change.
bundle::Entries xlsxPartsOf(const std::vector<SheetSketch>& sheets);

/// The bytes of an ODS file, from the XML of its `table:table` elements and automatic styles.
std::string odsOf(const std::string& tables, const std::string& styles = "");

} // namespace playbench::tests
