#include "editor/exchange/workbooks/extract/draft_sheet.h"

#include <QFile>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <xlsxwriter.h>

#include <clocale>

namespace playbench::editor {
namespace {

/// A text that looks like an escape, such as _x0041_, needs one itself.
std::string escapedForXlsx(const std::string& text) {
    static const QRegularExpression lookalike("_(?=x[0-9A-Fa-f]{1,4}_)");
    return text.find("_x") == std::string::npos
               ? text
               : QString::fromStdString(text).replace(lookalike, "_x005F_").toStdString();
}

class XlsxWriter {
public:
    explicit XlsxWriter(lxw_workbook* book)
        : book_(book), header_(workbook_add_format(book)), text_(workbook_add_format(book)),
          general_(workbook_add_format(book)) {
        format_set_num_format_index(text_, textFormat);
        format_set_num_format_index(header_, textFormat);
        format_set_bold(header_);
        format_set_bg_color(header_, headerBackground);
        format_set_bottom(header_, LXW_BORDER_THIN);
        // Without a date, the library writes the present one.
        lxw_doc_properties properties = {};
        properties.created = 315'532'800;
        note(workbook_set_properties(book, &properties));
    }

    void add(const DraftSheet& draft) {
        sheet_ = workbook_add_worksheet(book_, draft.name.c_str());
        if (sheet_ == nullptr) {
            note(LXW_ERROR_PARAMETER_VALIDATION);
            return;
        }
        for (std::size_t column = 0; column < draft.columns.size(); ++column) {
            addColumn(column, draft.columns[column]);
        }
        for (std::size_t row = 0; row < draft.rows.size(); ++row) {
            for (std::size_t column = 0; column < draft.columns.size(); ++column) {
                addCell(row + 1, column, draft.rows[row][column], draft.columns[column].holdsText);
            }
        }
        worksheet_freeze_panes(sheet_, 1, draft.frozenColumns);
        note(worksheet_ignore_errors(sheet_, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576"));
        if (draft.isHidden) {
            worksheet_hide(sheet_);
        }
    }

    /// Writes the file, and frees the workbook.
    lxw_error close() {
        note(workbook_close(book_));
        return failure_;
    }

private:
    static constexpr int textFormat = 49;

    void note(lxw_error result) { failure_ = failure_ == LXW_NO_ERROR ? result : failure_; }

    void addColumn(lxw_col_t index, const DraftSheet::Column& column) {
        note(worksheet_set_column(sheet_, index, index, column.width,
                                  column.holdsText ? text_ : nullptr));
        note(worksheet_write_string(sheet_, 0, index, escapedForXlsx(column.header).c_str(),
                                    header_));
        if (!column.note.empty()) {
            lxw_comment_options box = {};
            std::tie(box.width, box.height) = noteSize(column.note);
            box.font_size = 9;
            note(worksheet_write_comment_opt(sheet_, 0, index, column.note.c_str(), &box));
        }
        if (column.dropDown) {
            addDropDown(index, *column.dropDown);
        }
    }

    void addDropDown(lxw_col_t index, const DraftSheet::DropDown& list) {
        std::string range = QString("='%1'!$%2$2:$%2$%3")
                                .arg(listsSheetName, columnName(list.column).c_str())
                                .arg(list.entries + 1)
                                .toStdString();
        std::string title = offListTitle;
        std::string message = offListMessage;
        lxw_data_validation rule = {};
        rule.validate = LXW_VALIDATION_TYPE_LIST_FORMULA;
        rule.value_formula = range.data();
        rule.show_error = list.warns ? LXW_VALIDATION_ON : LXW_VALIDATION_OFF;
        rule.error_type = LXW_VALIDATION_ERROR_TYPE_WARNING;
        rule.error_title = list.warns ? title.data() : nullptr;
        rule.error_message = list.warns ? message.data() : nullptr;
        note(worksheet_data_validation_range(sheet_, 1, index, LXW_ROW_MAX - 1, index, &rule));
    }

    void addCell(lxw_row_t row, lxw_col_t column, const StoredCell& cell, bool isInTextColumn) {
        if (cell.kind == CellKind::Number) {
            const double number = QByteArray::fromStdString(cell.text).toDouble();
            note(worksheet_write_number(sheet_, row, column, number, general_));
        } else if (cell.kind == CellKind::Boolean) {
            note(worksheet_write_boolean(sheet_, row, column, cell.text == "TRUE" ? 1 : 0,
                                         general_));
        } else if (!cell.text.empty()) {
            note(worksheet_write_string(sheet_, row, column, escapedForXlsx(cell.text).c_str(),
                                        isInTextColumn || needsTextFormat(cell.text) ? text_
                                                                                     : general_));
        }
    }

    lxw_workbook* book_;
    lxw_format* header_;
    lxw_format* text_;
    lxw_format* general_;
    lxw_worksheet* sheet_ = nullptr;
    lxw_error failure_ = LXW_NO_ERROR;
};

lxw_error writeXlsxFile(const std::vector<DraftSheet>& sheets, const QString& file) {
    // The library prints numbers with the decimal mark of the thread's locale.
    auto* const plain = newlocale(LC_ALL_MASK, "C", nullptr);
    auto* const former = uselocale(plain);
    const auto restore = qScopeGuard([&] {
        uselocale(former);
        freelocale(plain);
    });
    QByteArray folder = QFile::encodeName(QFileInfo(file).path());
    lxw_workbook_options options = {};
    options.tmpdir = folder.data();
    lxw_workbook* book = workbook_new_opt(QFile::encodeName(file).constData(), &options);
    if (book == nullptr) {
        return LXW_ERROR_MEMORY_MALLOC_FAILED;
    }
    XlsxWriter writer(book);
    for (const DraftSheet& sheet : sheets) {
        writer.add(sheet);
    }
    return writer.close();
}

} // namespace

Result<std::string> writeXlsx(const std::vector<DraftSheet>& sheets) {
    const auto failure = [](const QString& cause) {
        return Error{"The workbook cannot be put together in " + QDir::tempPath().toStdString() +
                         ": " + cause.toStdString(),
                     Fault::Io};
    };
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        return failure(folder.errorString() + ".");
    }
    QFile file(folder.filePath("workbook.xlsx"));
    if (const lxw_error result = writeXlsxFile(sheets, file.fileName()); result != LXW_NO_ERROR) {
        return failure(lxw_strerror(result));
    }
    if (!file.open(QIODevice::ReadOnly)) {
        return failure(file.errorString() + ".");
    }
    return file.readAll().toStdString();
}

} // namespace playbench::editor
