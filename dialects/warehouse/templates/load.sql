{## why_live ##}
{% if expected %}
-- Load the columns that the table has. Usually those are the query's.
{% else %}
-- The query's columns were unknown when this was compiled, so they are bound by name now.
{% endif %}

{## plain_or_computed ##}
{# The end of a block that has filled the lists. The dialect's template execute runs a statement. #}
{% if expected %}
    if {% if brackets %}({% endif %}drydock_columns = {{ stored_names()|quote:d|literal:d }}{% if brackets %}){% endif %} then
        {{ plain }}
    else
{% for statement in computed %}
        {% use "execute" %}
{% endfor %}
    end if;
{% else %}
{% for statement in computed %}
    {% use "execute" %}
{% endfor %}
{% endif %}

{## column_lists ##}
{# The value of each variable in list_variables. The dialect's macro joined(item, separator) aggregates. #}
{% macro changing(item) %}{% if never_update %}case when lower(column_name) not in ({{ never_update|literal:d }}) then {{ item }} end{% else %}{{ item }}{% endif %}{% endmacro -%}
{% set staged = source_alias|default:"DBT_INTERNAL_SOURCE"|add:"." -%}
{% set value = staged|literal:d|add:" || name" %}{% set assigned = " = "|add:staged|literal:d -%}
{{ joined("name", ", ") }}{% if inserts %},
{{ joined(value, ", ") }}{% endif %}{% if updates %},
{{ joined(changing("name || "|add:assigned|add:" || name"), ", ") }}{% endif %}{% if comparison %},
{{ joined(changing(comparison), " and ") }}{% endif %}{% if copies %},
{{ joined(changing("name"), ", ") }}{% endif %}

{## list_variables ##}
{# The lists that the computed statements need, with "between" them. #}
drydock_columns{% if inserts %}{{ between }}drydock_values{% endif %}{% if updates %}{{ between }}drydock_assignments{% endif -%}
{% if comparison %}{{ between }}drydock_comparisons{% endif %}{% if copies %}{{ between }}drydock_copied{% endif %}

{## merge.insert ##}
insert ({{ columns.Row() }})
values ({{ columns.ValueRow() }})

{## why_fit ##}
{% if load.Schema.Policy == "ignore" %}
-- Make sure that the table's columns can hold the new values.
{% else %}
-- Apply on_schema_change, and make sure that the table's columns can hold the new values.
{% endif %}

{## check_columns ##}
{% use "count_columns" %}
