#include "editor/ui/widgets/dialogs/type_dialog.h"

#include "editor/schema/fields.h"
#include "editor/schema/phrases.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/change_list.h"
#include "editor/ui/widgets/dialogs/field_page.h"
#include "runtime/base/wording.h"

#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

namespace playbench::editor::ui {
namespace {

QStringList targetsFor(const Project& project, const std::string& type) {
    QStringList types = {qt(type)};
    for (const std::string& other : schema::keysOf(project.catalog().types())) {
        types += qt(other);
    }
    types.removeAll("project");
    types.removeDuplicates();
    types.sort();
    return types;
}

QString captionOf(const FieldOutline& field) {
    const QString kind = field.kind == FieldKind::Reference && !field.target.empty()
                             ? "→ " + qt(field.target)
                             : qt(fieldKindNames()[static_cast<std::size_t>(field.kind)]).toLower();
    return (field.title.empty() ? readable(field.key) : qt(field.title)) + "  ·  " + kind +
           (field.isList ? ", list" : "");
}

} // namespace

TypeDialog::TypeDialog(QWidget* parent, Project project, TypeOutline outline)
    : Dialog(parent, "Fields of " + qt(outline.title), "Apply"), project_(std::move(project)),
      outline_(std::move(outline)), fields_(new QListWidget),
      page_(new FieldPage(targetsFor(project_, outline_.type))) {
    resize(760, 580);
    if (schema::Catalog::isBuiltIn(outline_.type)) {
        body()->addWidget(paragraph("Your team's own fields, which come after the built-in ones. "
                                    "They are checked and exported "
                                    "for your game to read. The playtest does not use them.",
                                    "muted"));
    } else {
        body()->addLayout(makeNames());
    }
    QSizePolicy policy = page_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    page_->setSizePolicy(policy);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(16);
    columns->addLayout(makeFieldList(), 2);
    columns->addWidget(page_, 3);
    body()->addSpacing(6);
    body()->addLayout(columns, 1);
    connect(fields_, &QListWidget::currentRowChanged, this, [this](int row) {
        page_->setVisible(row >= 0);
        if (row >= 0) {
            page_->setField(outline_.fields[row]);
        }
    });
    connect(page_, &FieldPage::edited, this, [this] {
        outline_.fields[fields_->currentRow()] = page_->field();
        fields_->currentItem()->setText(captionOf(page_->field()));
        check();
    });
    showFields(0);
    fields_->setFocus();
}

QLayout* TypeDialog::makeNames() {
    auto* form = new QFormLayout;
    for (const auto& [label, member] : {std::pair{"Name of the type", &TypeOutline::title},
                                        {"One of them is a", &TypeOutline::singular},
                                        {"What it is for", &TypeOutline::description}}) {
        auto* line = new QLineEdit(qt(outline_.*member));
        connect(line, &QLineEdit::textEdited, this, [this, member](const QString& text) {
            outline_.*member = text.trimmed().toStdString();
        });
        form->addRow(label, line);
    }
    return form;
}

QLayout* TypeDialog::makeFieldList() {
    fields_->setObjectName("fields");
    fields_->setSpacing(2);
    auto* add = new QPushButton(icon("plus-lg"), "Add field");
    add->setObjectName("addField");
    add->setAutoDefault(false);
    QToolButton* up = iconButton("arrow-up", "Move up");
    QToolButton* down = iconButton("arrow-down", "Move down");
    QToolButton* remove = iconButton("trash", "Remove the field");
    remove->setObjectName("removeField");
    connect(add, &QPushButton::clicked, this, &TypeDialog::addField);
    connect(up, &QToolButton::clicked, this, [this] { moveField(-1); });
    connect(down, &QToolButton::clicked, this, [this] { moveField(1); });
    connect(remove, &QToolButton::clicked, this, &TypeDialog::removeField);
    const auto enable = [=, this](int row) {
        up->setEnabled(row > 0);
        down->setEnabled(row >= 0 && row + 1 < fields_->count());
        remove->setEnabled(row >= 0);
    };
    connect(fields_, &QListWidget::currentRowChanged, this, enable);
    enable(-1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(add);
    buttons->addStretch();
    for (QToolButton* button : {up, down, remove}) {
        buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout;
    layout->addWidget(fields_);
    layout->addLayout(buttons);
    return layout;
}

void TypeDialog::addField() {
    std::string title = "New field";
    for (int number = 2;
         std::ranges::count(outline_.fields, keyFromTitle(title), &FieldOutline::key) != 0;
         ++number) {
        title = "New field " + std::to_string(number);
    }
    outline_.fields.push_back({.key = keyFromTitle(title), .title = title});
    showFields(static_cast<int>(outline_.fields.size()) - 1);
    page_->startTyping();
}

void TypeDialog::removeField() {
    const int row = fields_->currentRow();
    outline_.fields.erase(outline_.fields.begin() + row);
    showFields(row);
}

void TypeDialog::moveField(int direction) {
    const int row = fields_->currentRow();
    std::swap(outline_.fields[row], outline_.fields[row + direction]);
    showFields(row + direction);
}

void TypeDialog::showFields(int current) {
    fields_->setCurrentRow(-1);
    fields_->clear();
    for (const FieldOutline& field : outline_.fields) {
        fields_->addItem(captionOf(field));
    }
    fields_->setCurrentRow(std::min(current, fields_->count() - 1));
    page_->setVisible(fields_->count() != 0);
    check();
}

void TypeDialog::check() {
    const auto schema = schemaRecordFor(project_, outline_);
    setObjection(!schema                 ? qt(schema.error().message)
                 : fields_->count() != 0 ? page_->objection()
                                         : "");
}

void TypeDialog::accept() {
    const auto migration = changeType(project_, outline_);
    if (!migration) {
        setObjection(qt(migration.error().message));
    } else if ((migration->changes.patches.size() == 1 && migration->misfits.empty()) ||
               confirm(*migration)) {
        changes_ = migration->changes;
        Dialog::accept();
    }
}

bool TypeDialog::confirm(const Migration& migration) {
    const std::vector<Patch> records(migration.changes.patches.begin() + 1,
                                     migration.changes.patches.end());
    Dialog preview(this, "What becomes of the records", "Migrate");
    preview.setObjectName("migration");
    preview.resize(620, 480);
    auto* list = new ChangeList;
    list->setPlaceholder("No record's file changes.");
    list->showChanges(project_.with(migration.changes.patches), records);
    preview.body()->addWidget(
        paragraph(qt(countOf(records.size(), "record changes", "records change")) +
                  " with the fields. It is one step of undo."));
    preview.body()->addWidget(list);
    if (const auto& misfits = migration.misfits; !misfits.empty()) {
        constexpr std::size_t mostNamed = 6;
        std::string text = countOf(misfits.size(), "value does", "values do") +
                           " not fit, and will be kept and listed under Problems:";
        for (const auto& [key, pointer] :
             std::span(misfits).first(std::min(misfits.size(), mostNamed))) {
            const Json& value = *project_.find(key)->value;
            text += "\n" + key.name() + " › " +
                    schema::describePlace(project_.schemaOf(key.type), value, pointer);
        }
        preview.body()->addWidget(
            paragraph(qt(text + (misfits.size() > mostNamed ? "\n…" : "")), "warning"));
    }
    return preview.exec() == QDialog::Accepted;
}

} // namespace playbench::editor::ui
