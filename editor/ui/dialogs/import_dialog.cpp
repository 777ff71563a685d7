#include "editor/ui/dialogs/import_dialog.h"

#include "editor/exchange/sheets/row_ids.h"
#include "editor/exchange/translations/strings_import.h"
#include "editor/project/strings.h"
#include "editor/ui/dialogs/change_list.h"
#include "editor/ui/look/icons.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>
#include <QSpinBox>

#include <set>

namespace playbench::editor::ui {
namespace {

constexpr auto leaveOut = "(leave out)";
constexpr auto mappingFilter = "Mappings (*.json)";

/// Messages name the command line's options. Here they name the controls.
QString withControlNames(const std::string& message) {
    QString text = qt(message);
    for (const auto& [option, control] :
         {std::pair{"--decimal point or --decimal comma", "Decimal mark"},
          {"--encoding", "Encoding"},
          {"--header-row", "Header row"},
          {"--type", "Type"},
          {"--table", "JSON list"},
          {"--map", "the list of columns"},
          {"--fill-required", "Fill required fields"},
          {"--clear-blanks", "Blank cells clear values"},
          {"--create-missing", "Create missing records"}}) {
        text.replace(option, "“" + QString(control) + "”");
    }
    return text.replace("“the list of columns”", "the list of columns");
}

QLayout* titled(QLabel* title, QWidget* content) {
    auto* layout = new QVBoxLayout;
    layout->addWidget(title);
    layout->addWidget(content);
    return layout;
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, Project project, QString mappingFolder,
                           std::string fileName, std::string bytes, const std::string& type)
    : Dialog(parent, "Import " + qt(fileName), "Import"), project_(std::move(project)),
      mappingFolder_(std::move(mappingFolder)), fileName_(std::move(fileName)),
      bytes_(std::move(bytes)), columns_(new QTreeWidget), summary_(plainLabel({}, "strong")),
      changes_(new ChangeList), messages_(new QListWidget) {
    resize(1040, 680);
    columns_->setObjectName("columns");
    columns_->setRootIsDecorated(false);
    columns_->setSelectionMode(QAbstractItemView::NoSelection);
    columns_->setHeaderLabels({"In the sheet", "First value", "Field"});
    columns_->header()->setDefaultSectionSize(150);
    messages_->setObjectName("messages");
    messages_->setWordWrap(true);
    messages_->setSpacing(2);
    messages_->setIconSize({14, 14});
    messages_->setSelectionMode(QAbstractItemView::NoSelection);
    auto* middle = new QHBoxLayout;
    middle->setSpacing(12);
    middle->addLayout(titled(plainLabel("Columns", "strong"), columns_), 1);
    middle->addLayout(titled(summary_, changes_), 1);
    body()->addLayout(makeSettings());
    body()->addLayout(middle, 3);
    body()->addWidget(messages_, 1);
    connect(addSideButton("loadMapping", "Load mapping…"), &QPushButton::clicked, this,
            &ImportDialog::loadMappingFile);
    connect(addSideButton("saveMapping", "Save mapping…"), &QPushButton::clicked, this,
            &ImportDialog::saveMappingFile);
    refreshTimer_.setSingleShot(true);
    refreshTimer_.setInterval(150);
    connect(&refreshTimer_, &QTimer::timeout, this, &ImportDialog::refresh);

    const auto guess = planImport(project_, fileName_, bytes_, mapping_);
    const auto asOffered =
        guess || type.empty() ? guess : planImport(project_, fileName_, bytes_, {.type = type});
    const auto isMatched = [](const ImportPlan::Column& column) {
        return !column.field.empty() || !column.suggestion.empty();
    };
    const bool fits = asOffered && std::cmp_greater_equal(
                                       2 * std::ranges::count_if(asOffered->columns, isMatched),
                                       asOffered->columns.size());
    const auto file = openImportFile(fileName_, bytes_, {});
    mapping_.type = file && (file->tables.empty() || holdsStrings(file->tables.front(), {}))
                        ? std::string(stringsName)
                    : fits
                        ? asOffered->type
                        : lowerCase(idFromText(std::filesystem::path(fileName_).stem().string()));
    takeSuggestions();
}

void ImportDialog::accept() {
    if (refreshTimer_.isActive()) {
        // What is imported must be what the preview has shown.
        refresh();
    } else {
        Dialog::accept();
    }
}

QLayout* ImportDialog::makeSettings() {
    QList<std::pair<QString, QString>> types;
    for (const std::string& type : schema::keysOf(project_.catalog().types())) {
        types.append({qt(type), qt(type)});
    }
    types.append({qt(stringsName), qt(stringsName)});
    QComboBox* type = makeChoice("type", &Mapping::type, types, true);
    type->setToolTip("A name that the project lacks makes a new type. For the waves of one table, "
                     "write wave_tables/ID.");
    connect(type, &QComboBox::activated, this, &ImportDialog::takeSuggestions);
    QComboBox* encoding = makeChoice("encoding", &Mapping::encoding,
                                     {{"", ""},
                                      {"windows-1252", "windows-1252"},
                                      {"windows-1250", "windows-1250"},
                                      {"windows-1251", "windows-1251"},
                                      {"Shift_JIS", "Shift_JIS"},
                                      {"GB18030", "GB18030"},
                                      {"utf-16le", "utf-16le"}},
                                     true);
    encoding->lineEdit()->setPlaceholderText("UTF-8");
    QList<std::pair<QString, QWidget*>> controls = {
        {"Type", type},
        {"Encoding", encoding},
        {"Decimal mark",
         makeChoice("decimal", &Mapping::decimal,
                    {{"Automatic", ""}, {"Point", "point"}, {"Comma", "comma"}}, false)}};
    if (lowerCase(fileName_).ends_with(".json")) {
        controls.append({"JSON list", makeChoice("table", &Mapping::table, {}, true)});
    } else {
        controls += {{"Delimiter", makeChoice("delimiter", &Mapping::delimiter,
                                              {{"Automatic", ""},
                                               {"Comma", "comma"},
                                               {"Semicolon", "semicolon"},
                                               {"Tab", "tab"}},
                                              false)},
                     {"Header row", makeCount("headerRow", &Mapping::headerRow, "Automatic")},
                     {"Rows to skip below it", makeCount("skipRows", &Mapping::skipRows, "None")}};
    }
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    for (int column = 0; column < controls.size(); ++column) {
        grid->addWidget(plainLabel(controls[column].first, "muted"), 0, column);
        grid->addWidget(controls[column].second, 1, column);
        grid->setColumnStretch(column, column == 0 ? 3 : 2);
    }
    auto* switches = new QHBoxLayout;
    switches->setSpacing(18);
    switches->addWidget(
        makeSwitch("createMissing", &Mapping::createMissing, "Create missing records"));
    switches->addWidget(makeSwitch("fillRequired", &Mapping::fillRequired, "Fill required fields"));
    switches->addWidget(
        makeSwitch("clearBlanks", &Mapping::clearBlanks, "Blank cells clear values"));
    switches->addStretch();
    grid->addLayout(switches, 2, 0, 1, -1);
    return grid;
}

QComboBox* ImportDialog::makeChoice(const QString& id, std::string Mapping::* setting,
                                    const QList<std::pair<QString, QString>>& choices,
                                    bool isEditable) {
    auto* box = new QComboBox;
    box->setObjectName(id);
    box->setEditable(isEditable);
    box->setInsertPolicy(QComboBox::NoInsert);
    if (isEditable) {
        box->setCompleter(nullptr);
    }
    for (const auto& [text, value] : choices) {
        box->addItem(text, value);
    }
    connect(box, &QComboBox::currentTextChanged, this, [=, this](const QString& text) {
        mapping_.*setting =
            (isEditable ? text.trimmed() : box->currentData().toString()).toStdString();
        refreshTimer_.start();
    });
    showSettings_.emplace_back([=, this] {
        const QSignalBlocker quiet(box);
        const QString value = qt(mapping_.*setting);
        isEditable ? box->setEditText(value) : box->setCurrentIndex(box->findData(value));
    });
    return box;
}

QWidget* ImportDialog::makeCount(const QString& id, int Mapping::* setting,
                                 const QString& zeroText) {
    auto* box = new QSpinBox;
    box->setObjectName(id);
    box->setMaximum(9999);
    box->setSpecialValueText(zeroText);
    connect(box, &QSpinBox::valueChanged, this, [=, this](int value) {
        mapping_.*setting = value;
        refreshTimer_.start();
    });
    showSettings_.emplace_back([=, this] { box->setValue(mapping_.*setting); });
    return box;
}

QWidget* ImportDialog::makeSwitch(const QString& id, bool Mapping::* setting, const QString& text) {
    auto* box = new QCheckBox(text);
    box->setObjectName(id);
    connect(box, &QCheckBox::clicked, this, [=, this](bool isChecked) {
        mapping_.*setting = isChecked;
        refresh();
    });
    showSettings_.emplace_back([=, this] { box->setChecked(mapping_.*setting); });
    return box;
}

void ImportDialog::takeSuggestions() {
    mapping_.columns.clear();
    if (const auto plain = planImport(project_, fileName_, bytes_, mapping_)) {
        std::set<std::string> taken = {""};
        for (const ImportPlan::Column& column : plain->columns) {
            taken.insert(column.field);
        }
        for (const ImportPlan::Column& column : plain->columns) {
            if (taken.insert(column.suggestion).second) {
                mapping_.columns[column.header] = column.suggestion;
            }
        }
    }
    std::ranges::for_each(showSettings_, &std::function<void()>::operator());
    refresh();
}

void ImportDialog::loadMappingFile() {
    const QString file =
        QFileDialog::getOpenFileName(this, "Load a mapping", mappingFolder_, mappingFilter);
    if (file.isEmpty()) {
        return;
    }
    if (const auto loaded = loadMapping(QFileInfo(file).filesystemFilePath())) {
        mapping_ = combined({.type = mapping_.type}, *loaded);
        std::ranges::for_each(showSettings_, &std::function<void()>::operator());
        refresh();
    } else {
        showError(this, "The mapping cannot be loaded.", qt(loaded.error().message));
    }
}

void ImportDialog::saveMappingFile() {
    QDir().mkpath(mappingFolder_);
    const QString name = QFileInfo(qt(fileName_)).completeBaseName() + ".json";
    const QString file = QFileDialog::getSaveFileName(this, "Save the mapping",
                                                      mappingFolder_ + "/" + name, mappingFilter);
    if (const Status saved =
            file.isEmpty() ? Done{} : saveMapping(QFileInfo(file).filesystemFilePath(), mapping_);
        !saved) {
        showError(this, "The mapping was not saved.", qt(saved.error().message));
    }
    // Succeeds only if nothing was put there.
    QDir().rmdir(mappingFolder_);
}

void ImportDialog::refresh() {
    refreshTimer_.stop();
    plan_ = planImport(project_, fileName_, bytes_, mapping_);
    const std::size_t errors = plan_ ? plan_->errorCount() : 0;
    const std::vector<Patch> patches = plan_ ? plan_->changes.patches : std::vector<Patch>();
    summary_->setText(!plan_ || errors != 0
                          ? "Changes"
                          : qt((plan_->isNewType ? "New type: " : "Changes: ") + plan_->summary()));
    changes_->setPlaceholder(!plan_ || errors != 0 ? "Nothing is imported while there are errors."
                                                   : "The project has all of this already.");
    changes_->showChanges(project_.with(patches), patches);
    showColumns();
    showMessages();
    setObjection(!plan_        ? withControlNames(plan_.error().message)
                 : errors != 0 ? qt("The sheet has " + countOf(errors, "error") + ".")
                               : "");
    proceedButton()->setEnabled(!patches.empty());
}

void ImportDialog::showColumns() {
    const int scrolled = columns_->verticalScrollBar()->value();
    const QString holder =
        columns_->isAncestorOf(focusWidget()) ? focusWidget()->objectName() : QString();
    columns_->clear();
    for (const ImportPlan::Column& column :
         plan_ ? std::span(plan_->columns) : std::span<ImportPlan::Column>()) {
        auto* item = new QTreeWidgetItem(
            columns_, {qt(column.header).simplified(), qt(column.example).left(100).simplified()});
        item->setForeground(1, theme().muted);
        auto* field = new QComboBox;
        field->setObjectName("field:" + qt(column.header));
        field->setFocusPolicy(Qt::StrongFocus);
        field->addItem(leaveOut);
        for (const std::string& name : plan_->fields) {
            field->addItem(qt(name));
        }
        if (!column.field.empty() && field->findText(qt(column.field)) < 0) {
            field->addItem(qt(column.field));
        }
        field->setCurrentText(qt(column.field));
        connect(field, &QComboBox::activated, this,
                [this, field, header = column.header](int index) {
                    mapping_.columns[header] = index == 0 ? "" : field->currentText().toStdString();
                    refreshTimer_.start();
                });
        item->setSizeHint(2, field->sizeHint() + QSize(0, 6));
        columns_->setItemWidget(item, 2, field);
        if (field->objectName() == holder) {
            field->setFocus();
        }
    }
    columns_->doItemsLayout();
    columns_->verticalScrollBar()->setValue(scrolled);
}

void ImportDialog::showMessages() {
    constexpr std::size_t mostShown = 200;
    messages_->clear();
    std::vector<Diagnostic> all = plan_ ? plan_->diagnostics : std::vector<Diagnostic>();
    std::ranges::stable_sort(all, {}, &Diagnostic::severity);
    for (const Diagnostic& diagnostic : std::span(all).first(std::min(all.size(), mostShown))) {
        messages_->addItem(
            new QListWidgetItem(iconOf(diagnostic.severity), withControlNames(diagnostic.message)));
    }
    if (all.size() > mostShown) {
        messages_->addItem(QString("and %1 more").arg(all.size() - mostShown));
    }
    messages_->setVisible(!all.empty());
}

} // namespace playbench::editor::ui
