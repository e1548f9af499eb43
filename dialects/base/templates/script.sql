{## create_schema ##}
create schema if not exists {{ target.Namespace }};

{## routines ##}
{# What scripts call, in all the schemas, or only in those that are loaded. #}

{## lock ##}
{# Makes a second run of the node wait or fail. It comes before anything reads the target. #}

{## prologue ##}
{# What build.Settings asks of the session, before any hook. #}

{## declare ##}
{# The variables that the query can read. They come before sql_header. #}

{## epilogue ##}
{# What build.Settings leaves until every hook has run. #}

{## exists ##}
select 1 from {% if target.Database %}{{ target.Database }}.{% endif %}information_schema.tables where table_schema = {{ target.Stored.Schema|literal:d }} and table_name = {{ target.Stored.Identifier|literal:d }} and table_type <> 'VIEW'

{## exists_after_view ##}
{% use "exists" %}

{## assert_none ##}
{# Standard SQL cannot raise an error, but the failing cast shows the message. #}
select cast(concat({{ message|literal:d }}, ': ', cast(count(*) as {{ d.Types.String }})) as {{ d.Types.Int }})
from (
    {{ rows }}
) as offending
having count(*) > 0;

{## test ##}
select
    {{ fail_calc }} as failures,
    {{ fail_calc }} {{ warn_if }} as should_warn,
    {{ fail_calc }} {{ error_if }} as should_error
from (
{{ query }}
) dbt_internal_test;

{## limit ##}
select * from (
{{ query }}
) dbt_internal_limited
limit {{ limit }}
