id: harness-school
title: Harness School
lang: en
