{## stage ##}
{% use "drop_stage" %}

create table {{ stage }}{% use "helper_properties" with table=stage settings=build.Settings %} as
{{ query }}
;

{## drop_stage ##}
{% use "drop" with kind="table" relation=stage %}

{## merge ##}
{# A project's conditions call the two sides src and target (dbt-athena: merge.sql). #}
{% set settings = build.Settings %}{% set columns = columns.From("src") %}
{% set has_rules = settings.merge_update_columns_rules or settings.merge_update_columns_default_rule != "replace" %}
merge into {{ target }} as target
using {{ stage }} as src
on {{ passes.0.Between("src", "target") }}
{% if settings.delete_condition %}
when matched and ({{ settings.delete_condition }}) then delete
{% endif %}
{% if columns.Assignments %}
when matched{% if settings.update_condition %} and ({{ settings.update_condition }}){% endif %} then update set
{% if has_rules %}
{% for name in columns.Updated() %}
    {{ name|quote:d }} = {% use "combined" %}{% if not forloop.Last %},{% endif %}
{% endfor %}
{% else %}
    {{ columns.Assignments }}
{% endif %}
{% endif %}
when not matched{% if settings.insert_condition %} and ({{ settings.insert_condition }}){% endif %} then {% use "merge_insert" %};

{## combined ##}
{# The new value of the column "name", by its rule: a name, or SQL with _new_ and _old_. A key is never combined. #}
{% macro own() %}{% for pair in settings.merge_update_columns_rules %}{% if pair.Key|lower == name|lower %}{{ pair.Value }}{% endif %}{% endfor %}{% endmacro %}
{% macro type() %}{% for column in with_types() %}{% if column.Name == name %}{{ column.Type }}{% endif %}{% endfor %}{% endmacro %}
{% macro is_key() %}{% for part in load.Key.Parts %}{% if part.On("")|lower == name|lower or part.On("") == name|quote:d %}yes{% endif %}{% endfor %}{% endmacro %}
{% set rule = own()|default:settings.merge_update_columns_default_rule %}{% set quoted = name|quote:d %}
{% if is_key() or rule == "replace" %}
src.{{ quoted }}
{% elif rule == "coalesce" %}
coalesce(src.{{ quoted }}, target.{{ quoted }})
{% elif rule == "sum" and type()|slice:":3"|lower == "map" %}
map_zip_with(coalesce(src.{{ quoted }}, map()), coalesce(target.{{ quoted }}, map()), (k, new, old) -> coalesce(new, 0) + coalesce(old, 0))
{% elif rule == "sum" %}
src.{{ quoted }} + target.{{ quoted }}
{% elif rule == "append" %}
src.{{ quoted }} || target.{{ quoted }}
{% elif rule == "append_distinct" %}
array_distinct(src.{{ quoted }} || target.{{ quoted }})
{% else %}
{% set new = "src."|add:quoted %}{% set old = "target."|add:quoted %}
{% for part in rule|split:"_new_" %}{% if not forloop.First %}{{ new }}{% endif %}{{ part|split:"_old_"|join:old }}{% endfor %}
{% endif %}

{## alter_columns.add ##}
alter table {% use "ddl_name" with relation=target %} add columns ({% use "ticked" with name=column.Name %} {% use "ddl_type" %});

{## alter_columns.drop ##}
alter table {% use "ddl_name" with relation=target %} drop column {% use "ticked" with name=column.Name %};

{## alter_columns.retype ##}
{# As dbt-athena does it (on_schema_change.sql). #}
{% set copy = column.Name|add:"__dbt_alter" %}
{% capture table %}{% use "ddl_name" with relation=target %}{% endcapture %}
{% use "lossy_retype" %}
alter table {{ table }} add columns ({% use "ticked" with name=copy %} {% use "ddl_type" %});
update {{ target }} set {{ copy|quote:d }} = cast({{ column.Name|quote:d }} as {{ column.Type }});
{% use "alter_columns.drop" %}
alter table {{ table }} change column {% use "ticked" with name=copy %} {% use "ticked" with name=column.Name %} {% use "ddl_type" %};
